import { expect, test } from "vitest";
import { stringifyJson } from "@/lib/json/exact";
import { saveConnection } from "@/lib/models/connections";
import { jsonFixture } from "@/lib/testing/captures";
import { useDatabase } from "@/lib/testing/database";
import { importInto } from "@/lib/testing/files";
import { conversationsIn, deliver, projectNamed, sendRequest, settle } from "@/lib/testing/ingest";
import { modelSpan, say, spanIdOf, toolSpan, traceIdOf } from "@/lib/testing/spans";
import { sendable } from "./messages";
import { readRecordedCall } from "./read";

useDatabase();

const line = ({ role, content, tool_calls = [], tool_call_id }) =>
  [role, tool_call_id, content, ...tool_calls.map((call) => `${call.id}=${call.name}${stringifyJson(call.arguments)}`)]
    .filter(Boolean)
    .join(" ");

test("a span gives its history, tools, settings and reply, and its step gives the same", async () => {
  const history = [
    say.system("Be brief"),
    say.user("Where?"),
    say.calls(["c1", "track", '{"id":9007199254740993}']),
    say.result("c1", "Leeds"),
  ];
  const attributes = {
    "llm.invocation_parameters": '{"temperature":0.0,"max_completion_tokens":50,"seed":"x","tool_choice":{}}',
  };
  await deliver("traced", [
    modelSpan({ trace: "t", id: "m", history, reply: say.reply("In Leeds"), tools: ["track"], attributes }),
    toolSpan({ trace: "t", id: "other", name: "track" }),
  ]);
  const project = await projectNamed("traced");
  await saveConnection(project, "work", { provider: "openai", base_url: "http://127.0.0.1:1/v1" });
  const call = await readRecordedCall(project, { trace_id: traceIdOf("t"), span_id: spanIdOf("m") });
  expect(call.messages.map(line)).toEqual([
    "system Be brief",
    "user Where?",
    'assistant c1=track{"id":9007199254740993}',
    "tool c1 Leeds",
  ]);
  expect(call).toMatchObject({
    model: "work/gpt-4o",
    tools: [{ name: "track" }],
    reply: { content: "In Leeds" },
    notes: [],
  });
  expect(call.settings).toEqual({ temperature: 0, max_tokens: 50 });

  const [{ id, messages }] = await conversationsIn("traced");
  const step = messages.at(-1).steps.find(({ output_content }) => output_content === "In Leeds");
  const byStep = await readRecordedCall(project, { conversation_id: id, step_id: step.id });
  expect(stringifyJson(byStep)).toBe(stringifyJson(call));
  const tool = { trace_id: traceIdOf("t"), span_id: spanIdOf("other") };
  await expect(readRecordedCall(project, tool)).rejects.toMatchObject({ status: 404 });
  await expect(readRecordedCall(project, { span_id: "a" })).rejects.toMatchObject({ status: 400 });
});

test("a step with no span is rebuilt from what came before it", async () => {
  const inner = [{ tool_call: { name: "read", arguments: {} }, tool_result: "Policy" }, { output_content: "Low" }];
  const steps = [
    { tool_call: { name: "track", arguments: { id: 7 } }, tool_error: "Error: lost" },
    { tool_call: { name: "triage", arguments: "Lost parcel" }, tool_result: "Low", steps: inner },
    { output_content: "Sorry" },
  ];
  const agents = [{ name: "desk", tools: { track: { name: "track", parameters: { id: "integer" } } } }];
  const messages = [
    { role: "user", content: "Where?" },
    { role: "assistant", content: "Sorry", steps },
  ];
  await importInto("imported", { conversations: [{ agents, messages }] });
  const [conversation] = await conversationsIn("imported");
  const project = await projectNamed("imported");
  const read = ({ id }) => readRecordedCall(project, { conversation_id: conversation.id, step_id: id });
  const second = conversation.messages[1].steps[1];

  const call = await read(second);
  expect(call.messages.map(line)).toEqual(["user Where?", 'assistant call_1=track{"id":7}', "tool call_1 Error: lost"]);
  expect(call.reply.tool_calls[0].name).toBe("triage");
  expect(call.tools[0].parameters).toEqual({ type: "object", properties: { id: { type: "integer" } } });
  expect(call.notes).toEqual([expect.stringContaining("rebuilt from the conversation")]);
  expect((await read(second.steps[1])).messages.map(line)).toEqual([
    "user Lost parcel",
    "assistant call_1=read{}",
    "tool call_1 Policy",
  ]);
});

test.each(["mastra", "openllmetry-legacy"])(
  "%s records results without calls, and its conversation has them",
  async (name) => {
    await sendRequest(name, jsonFixture(`${name}.traces.json`));
    await settle();
    const [{ id, messages }] = await conversationsIn(name);
    const steps = messages.flatMap((message) => message.steps);
    const call = await readRecordedCall(await projectNamed(name), { conversation_id: id, step_id: steps.at(-1).id });
    const made = steps.flatMap(({ tool_call }) => tool_call?.name ?? []);
    expect(made.length).toBeGreaterThan(0);
    expect(call.messages.flatMap(({ tool_calls = [] }) => tool_calls.map((one) => one.name))).toEqual(made);
    expect(call.messages[0].role).toBe("system");
    expect(call.notes).toEqual([expect.stringContaining("rebuilt from the conversation")]);
  },
);

test("calls without ids are paired with results by name, and what is missing is said", () => {
  const { messages, notes } = sendable([
    { role: "tool", id: "gone", text: "Orphan" },
    { role: "user", text: "Look", attachments: [{ type: "image" }] },
    { role: "assistant", text: "", calls: ["a", "b", "c"].map((name) => ({ name, arguments: "" })) },
    { role: "tool", name: "b", text: "B" },
    { role: "tool", name: "a", text: "A" },
    { role: "user", text: "And?" },
  ]);
  expect(messages.map(line)).toEqual([
    "user Look",
    "assistant call_1=a{} call_2=b{} call_3=c{}",
    "tool call_2 B",
    "tool call_1 A",
    "tool call_3",
    "user And?",
  ]);
  expect(notes).toEqual([
    "A tool's result whose call was not recorded is left out.",
    "Images, audio and files are left out.",
    "A result of c was not recorded, so it is empty.",
  ]);
});
