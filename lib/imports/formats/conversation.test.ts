import { expect, test } from "vitest";
import { allSteps } from "@/lib/conversations/content";
import { parseJson } from "@/lib/json/exact";
import { say } from "@/lib/testing/spans";
import { identify } from "../transcript/ids";
import { readDraft } from "./conversation";

const read = (record, notes = new Set()) => readDraft(record, notes);
const outcomes = ({ messages }) =>
  messages
    .flatMap((message) => message.steps)
    .filter((step) => step.tool_call)
    .map((step) => [step.tool_call.name, step.tool_error ?? step.tool_result]);

test("a chat log's replies and results become one assistant message, and its other fields its meta", () => {
  const draft = read({
    task: 7,
    model: "gpt-4o",
    tools: [{ type: "function", function: { name: "find", parameters: { type: "object" } } }],
    traj: [
      say.system("Be brief"),
      { ...say.user("Where is it?"), name: "customer" },
      { ...say.calls(["a", "find", '{"id":1}'], ["b", "track", "not json"]), content: "Looking" },
      say.result("b", "Error: no such parcel"),
      say.result("a", '{"found":true}'),
      { ...say.reply("It is lost"), usage: { prompt_tokens: 1000, completion_tokens: 10 } },
      say.system("Be brief"),
    ],
  });
  expect(draft).toMatchObject({ meta: { task: 7, model: "gpt-4o" }, agents: [{ tools: { find: { name: "find" } } }] });
  expect(draft.messages).toMatchObject([
    { role: "system", content: "Be brief" },
    { role: "user", meta: { name: "customer" } },
    {
      content: "It is lost",
      steps: [
        { output_content: "Looking", tool_call: { arguments: { id: 1 } }, tool_result: { found: true } },
        { tool_call: { arguments: "not json" }, tool_error: "Error: no such parcel" },
        { model_name: "gpt-4o", usage: { input_tokens: 1000 }, cost: expect.closeTo(0.0026, 6) },
      ],
    },
  ]);
});

test("each call gets its own result when ids are reused, missing or late", () => {
  const messages = [
    say.calls(["same", "unanswered", "{}"]),
    say.calls(["same", "first", "{}"], ["same", "second", "{}"], ["slow", "late", "{}"]),
    say.result("same", "one"),
    say.result("same", "two"),
    say.user("Well?"),
    { role: "assistant", function_call: { name: "legacy", arguments: "{}" } },
    say.result("slow", "three"),
    { role: "function", name: "legacy", content: "four" },
    say.result("nobody", "five"),
  ];
  const draft = read({ messages });
  expect(outcomes(draft)).toEqual([
    ["unanswered", undefined],
    ["first", "one"],
    ["second", "two"],
    ["late", "three"],
    ["legacy", "four"],
  ]);
  expect(draft.messages.at(-1).steps.at(-1)).toMatchObject({ tool_result: "five", meta: { tool_call_id: "nobody" } });
});

test("Anthropic's results start no user turn", () => {
  const draft = read({
    system: [{ type: "text", text: "Be brief" }],
    messages: [
      say.user("Refund it"),
      {
        role: "assistant",
        content: [
          { type: "thinking", thinking: "Check first" },
          { type: "tool_use", id: "t", name: "refund", input: { id: 1 } },
        ],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "t", content: "Too late", is_error: true }] },
      { role: "assistant", content: [{ type: "text", text: "I cannot" }] },
    ],
  });
  expect(draft.meta).toEqual({});
  expect(draft.messages).toMatchObject([
    { role: "system" },
    { role: "user" },
    {
      content: "I cannot",
      steps: [{ thinking: "Check first", tool_error: "Too late" }, { output_content: "I cannot" }],
    },
  ]);
});

test.each([
  {
    conversations: [
      { from: "human", value: "Hi" },
      { from: "gpt", value: "Hello" },
    ],
  },
  { request: { messages: [say.user("Hi")] }, response: { choices: [{ message: say.reply("Hello") }] } },
  { input: [say.user("Hi")], output: [{ type: "message", ...say.reply([{ type: "output_text", text: "Hello" }]) }] },
  { completion: [say.reply("Hello")], prompt: [say.user("Hi")] },
  {
    input: { messages: [say.user("Hi")] },
    non_preferred_output: [say.reply("Go away")],
    preferred_output: [say.reply("Hello")],
  },
  { custom_id: "1", params: { messages: [say.user("Hi"), say.reply("Hello")] } },
  { messages: [say.user("Hi"), say.reply("Hello")], output: [say.reply("Something else")] },
  { dialogue: JSON.stringify([say.user("Hi"), say.reply("Hello")]) },
  {
    contents: [
      { role: "user", parts: [{ text: "Hi" }] },
      { role: "model", parts: [{ text: "Hello" }] },
    ],
  },
])("messages are found wherever the record has them (%#)", (record) => {
  expect(read(record).messages).toMatchObject([
    { role: "user", content: "Hi" },
    { role: "assistant", content: "Hello" },
  ]);
});

test("the conversation format is ordered by its numbers, and a later result joins its call", () => {
  const call = (name) => ({ tool_call: { name, arguments: {} }, tool_result: null, tool_error: null });
  const draft = read({
    messages: [
      { role: "tool", sequence_number: 30, content: '{"ok":true}' },
      { role: "assistant", sequence_number: 40, content: "Done" },
      {
        role: "assistant",
        sequence_number: 20,
        content: "One moment",
        steps: [
          { step_order: 3, ...call("refund") },
          { step_order: 2, tool_result: "Error: no order" },
          { step_order: 1, ...call("find"), reward: parseJson("0.50"), latency: 3 },
        ],
      },
      { role: "user", sequence_number: 10 },
    ],
  });
  expect(outcomes(draft)).toEqual([
    ["find", "Error: no order"],
    ["refund", { ok: true }],
  ]);
  expect(draft.messages).toMatchObject([
    { role: "user" },
    {
      content: "Done",
      steps: [{ reward: 0.5, meta: { latency: 3 } }, {}, { output_content: "One moment" }, { output_content: "Done" }],
    },
  ]);
});

test("a step's own use of a name stays in meta, and an empty error is no failure", () => {
  const steps = [
    { kind: "tool", tool_span: "a1", superseded: null, error: "" },
    { kind: "side", error: false },
    { error: "Overloaded" },
  ];
  const [message] = read({ messages: [{ role: "assistant", steps }] }).messages;
  expect(message.steps.map(({ kind, error, meta }) => ({ kind, error, meta }))).toEqual([
    { meta: { kind: "tool", tool_span: "a1" } },
    { kind: "side" },
    { error: "Overloaded" },
  ]);
});

test.each([
  ["data:image/png;base64,AAAA", [expect.stringContaining("only the type and size")]],
  ["https://example.com/parcel.png", []],
])("an image at %s is noted if its bytes are left out", (url, expected) => {
  const notes = new Set();
  read({ messages: [say.user([{ type: "image_url", image_url: { url } }])] }, notes);
  expect([...notes]).toEqual(expected);
});

test.each([
  [{ started_at: "2026-03-01 09:00:00" }, "2026-03-01T09:00:00.000Z"],
  [{ started_at: "2026-03-01T09:00:00.250123+0530" }, "2026-03-01T03:30:00.250Z"],
  [{ created: 1772355600 }, "2026-03-01T09:00:00.000Z"],
  [{ timestamp: "1772355600000000000" }, "2026-03-01T09:00:00.000Z"],
])("%j gives the time", (fields, time) => {
  expect(read({ ...fields, messages: [] }).started_at).toBe(time);
});

test.each(["01/03/2026", "2026-02-30"])("the time %s is not guessed at", (started_at) => {
  const notes = new Set();
  expect(read({ started_at, messages: [] }, notes)).toMatchObject({ started_at: undefined, meta: { started_at } });
  expect(notes.size).toBe(1);
});

test("ids are unique and stable, and a file's own are kept where they can be", () => {
  const long = "x".repeat(40);
  const steps = [
    { id: "m1", thinking: "a", steps: [{ thinking: "b" }] },
    { id: long, thinking: "c" },
  ];
  const { messages } = read({
    messages: [
      { id: "m1", role: "user" },
      { role: "assistant", steps },
    ],
  });
  const identified = identify("one", messages);
  const all = identified.flatMap((message) => [message, ...allSteps(message.steps)]);
  expect(new Set(all.map(({ id }) => id)).size).toBe(5);
  expect(all.map(({ id, meta }) => meta?.id ?? id.length)).toEqual([2, 24, "m1", 24, long]);
  expect(identify("one", messages)).toEqual(identified);
});

test.each([
  [{ prompt: "Hi" }, "It has no list of messages, such as `messages`, and is not OTLP. Its fields: prompt"],
  [{ messages: "Hi" }, "messages: Expected a list"],
  [{ messages: [say.user("Hi"), "Hello"] }, "messages[1]: Expected an object"],
  [{ messages: [{ content: "Hi" }] }, "messages[0].role: Expected system, user, assistant or tool, but it is missing"],
  [{ messages: [{ role: "wizard" }] }, 'but found "wizard"'],
  [{ messages: [{ role: "user", sequence_number: "first" }] }, "messages[0].sequence_number: Expected a number"],
  [
    { messages: [{ role: "assistant", steps: [{ tool_call: {} }] }] },
    "messages[0].steps[0].tool_call: It needs a `name`",
  ],
  [{ messages: [{ role: "assistant", steps: [{ usage: { input_tokens: -1 } }] }] }, "steps[0].usage.input_tokens"],
  [{ messages: [], agents: {} }, "agents: Expected a list"],
])("a bad record names the field (%#)", (record, message) => {
  expect(() => read(record)).toThrow(message);
});
