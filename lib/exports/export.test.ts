import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { allSteps } from "@/lib/conversations/content";
import { openRows } from "@/lib/files/rows";
import { parseJson } from "@/lib/json/exact";
import { jsonFixture } from "@/lib/testing/captures";
import { useDatabase } from "@/lib/testing/database";
import { collect, exportFrom, importInto, withFile } from "@/lib/testing/files";
import { sendRequest, settle } from "@/lib/testing/ingest";
import { say } from "@/lib/testing/spans";
import { openAiChat } from "./openai";

useDatabase();

const exported = async (project, filter) => parseJson(await exportFrom(project, "json", filter)).conversations;

test("conversations made from every library's traces import again without loss", async () => {
  const captures = readdirSync("lib/dialects/fixtures").filter((name) => name.endsWith(".traces.json"));
  const steps = [];
  for (const name of captures) {
    await sendRequest(name, jsonFixture(name));
    await settle();
    const file = await exportFrom(name);
    const { imported } = await importInto(`copy of ${name}`, file);
    const own = ({ id: _, source: _s, span_count: _n, trace_count: _t, ...content }) => content;
    const before = await exported(name);
    expect((await exported(`copy of ${name}`)).map(own), name).toEqual(before.map(own));
    expect(await importInto(name, file), name).toMatchObject({ imported: 0, duplicates: imported });
    steps.push(...before.flatMap(({ messages }) => messages.flatMap((message) => allSteps(message.steps))));
  }
  expect(steps.some((step) => step.cost > 0 && step.usage.input_tokens > 0)).toBe(true);
});

test("sub-agents, side calls and values that look like others survive, and an edited export is new", async () => {
  const inner = [
    { tool_call: { name: "count", arguments: '"42"' }, tool_result: '"42"' },
    { kind: "side", input: "Safe?" },
  ];
  const steps = [
    { tool_call: { name: "ask" }, tool_result: "null", steps: inner, usage: { input_tokens: 5 }, cost: 0.25 },
  ];
  await importInto("nested", [{ messages: [{ role: "assistant", steps }] }]);
  const file = await exportFrom("nested");
  await importInto("nested copy", file);
  const [copy] = await exported("nested copy");
  expect(copy.messages).toEqual((await exported("nested"))[0].messages);
  expect(copy).toMatchObject({
    cost: 0.25,
    messages: [{ steps: [{ tool_result: null, steps: [{ tool_result: "42" }, {}] }] }],
  });
  expect(await importInto("nested", file)).toMatchObject({ imported: 0 });
  expect(await importInto("nested", file.replace("Safe?", "Sound?"))).toMatchObject({ imported: 1 });
});

test("an export has all that the filter selects, also when every time is the same", async () => {
  const records = Array.from({ length: 1203 }, (_, n) => ({ n, odd: n % 2, started_at: "2026-03-01", messages: [] }));
  await importInto("many", records);
  expect(new Set((await exported("many")).map(({ meta }) => meta.n)).size).toBe(1203);
  expect(await exported("many", { meta: "odd=1" })).toHaveLength(601);
  expect(await exported("many", { q: "nothing" })).toEqual([]);
});

test("a chat log comes back as it was, with its parallel calls and tools", async () => {
  const chat = {
    messages: [
      say.system("Be brief"),
      say.user("Both\u2028please"),
      { ...say.calls(["a", "find", '{"id":9007199254740993}'], ["b", "find", "{}"]), content: "Looking" },
      say.result("a", '{"price":64.50}'),
      say.result("b", "Error: no id"),
      say.calls(["c", "find", "{}"]),
      say.result("c", "Found"),
      say.reply("Done"),
    ],
    tools: [{ type: "function", function: { name: "find", parameters: { type: "object", properties: {} } } }],
  };
  await importInto("chat", [
    { ...chat, messages: [...chat.messages, say.user("Bye")] },
    { messages: [say.user("Hello?")] },
  ]);
  const text = await exportFrom("chat", "openai");
  expect(text).toMatch(/^.+\n$/);
  expect(JSON.parse(text)).toEqual(chat);
});

test("a fine-tuning example has ids and schemas, and only what the agent itself said", () => {
  const steps = [
    { kind: "side", output_content: "safe" },
    { superseded: true, output_content: "A first try" },
    { tool_call: { name: "ask", arguments: {} }, tool_result: null, steps: [{ output_content: "Inside" }] },
    { kind: "agent", steps: [{ tool_call: { id: "call_1", name: "ask", arguments: {} } }] },
  ];
  const agents = [{ name: "Desk", tools: { ask: { name: "ask", parameters: { type: "string", count: "how many" } } } }];
  const { messages, tools } = openAiChat({ agents, messages: [{ role: "assistant", content: "Done", steps }] });
  expect(messages).toEqual([
    say.calls(["call_1", "ask", "{}"]),
    say.result("call_1", "null"),
    say.calls(["call_2", "ask", "{}"]),
    say.result("call_2", ""),
    say.reply("Done"),
  ]);
  const properties = { type: { type: "string" }, count: { description: "how many" } };
  expect(tools[0].function.parameters).toEqual({ type: "object", properties });
});

test("summaries are a table in which no cell is a formula", async () => {
  await importInto("table", [
    { name: "=1+1", user_id: "@me", price: parseJson("64.50"), messages: [say.user('-a,\n"b"')] },
  ]);
  const [row] = await withFile(await exportFrom("table", "csv"), async (file) =>
    collect((await openRows(file)).rows()),
  );
  expect(row.value).toMatchObject({
    name: "'=1+1",
    user_id: "'@me",
    opening: `'-a,\n"b"`,
    cost: "",
    meta: '{"price":64.50}',
  });
});
