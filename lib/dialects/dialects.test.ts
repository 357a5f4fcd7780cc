import { describe, expect, test } from "vitest";
import { conversationOf, transcript } from "@/lib/testing/assembly";
import { agentSpan, keyValues, span, toolSpan } from "@/lib/testing/spans";

const chat = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-4o" };
const event = (name, attributes) => ({ name, attributes: keyValues(attributes) });
const withEvents = (...events) =>
  transcript(conversationOf([{ ...span({ trace: "t", id: "s", attributes: chat }), events }]));

test("GenAI messages are read from span events, one a message", () => {
  const calls = '[{"id":"a","function":{"name":"find","arguments":"{}"}}]';
  expect(
    withEvents(
      event("gen_ai.user.message", { content: '[{"text":"Where is it?"}]' }),
      event("gen_ai.assistant.message", { tool_calls: calls }),
      event("gen_ai.tool.message", { "gen_ai.event.content": '{"id":"a","content":"Oslo"}' }),
      event("gen_ai.choice", { message: "[1, 2] are in Oslo." }),
    ),
  ).toEqual(["user: Where is it?", '  find({}) -> "Oslo"', "  [1, 2] are in Oslo."]);
});

test("GenAI messages are read from span events of operation details", () => {
  const details = (side, role, content) =>
    event("gen_ai.client.inference.operation.details", {
      [`gen_ai.${side}.messages`]: [{ role, parts: [{ type: "text", content }] }],
    });
  expect(withEvents(details("input", "user", "Hi"), details("output", "assistant", "Hello"))).toEqual([
    "user: Hi",
    "  Hello",
  ]);
});

test("a history that the attribute limit cut short is not taken for an earlier call made again", () => {
  const prompt = { "gen_ai.prompt.0.role": "user", "gen_ai.prompt.0.content": "One" };
  const conversation = conversationOf([
    span({ trace: "a", id: "whole", attributes: { ...prompt, "gen_ai.completion.0.content": "First" } }),
    agentSpan({ trace: "b", id: "agent", at: 9000, input: "Two", output: "Second" }),
    { ...span({ trace: "b", id: "cut", parent: "agent", at: 9001, attributes: prompt }), droppedAttributesCount: 9 },
  ]);
  expect(conversation.messages.map((message) => message.content)).toEqual(["One", "First", "Two", "Second"]);
  expect(conversation.notices[0]).toMatchObject({ text: expect.stringContaining("OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT") });
});

test("a call with no content says what to set", () => {
  expect(conversationOf([span({ trace: "t", id: "s", attributes: chat })]).notices[0]).toEqual({
    code: "content_missing",
    text: expect.stringContaining("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=true"),
  });
});

test("an image is described, and its bytes stay in the span", () => {
  const parts = [
    { type: "text", content: "What is this?" },
    { type: "blob", modality: "image", mime_type: "image/png", content: "A".repeat(4000) },
  ];
  const attributes = { ...chat, "gen_ai.input.messages": JSON.stringify([{ role: "user", parts }]) };
  expect(conversationOf([span({ trace: "t", id: "s", attributes })]).messages[0]).toMatchObject({
    content: "What is this?",
    attachments: [{ type: "image", media_type: "image/png", bytes: 3000 }],
  });
});

test.each([
  ["llm.input_messages.N.message", { "openinference.span.kind": "LLM" }],
  ["gen_ai.prompt.N", { "llm.request.type": "chat" }],
])("a message of %s that lost its role to Python's attribute limit is not the user's", (pattern, kind) => {
  const key = (index, field) => `${pattern.replace("N", index)}.${field}`;
  const attributes = { [key(7, "content")]: "A result", [key(8, "role")]: "user", [key(8, "content")]: "Hi", ...kind };
  const cut = { ...span({ trace: "t", id: "s", attributes }), droppedAttributesCount: 20 };
  expect(conversationOf([cut]).messages.map(({ content }) => content)).toEqual(["Hi", null]);
});

test.each([
  ['{"args": [], "kwargs": {"id": 7}}', { id: 7 }],
  ['{"args": [{"id": 7}], "kwargs": {}}', { id: 7 }],
  ['{"args": [1, 2], "kwargs": {}}', { args: [1, 2], kwargs: {} }],
  ['{"args": ["-l"]}', { args: ["-l"] }],
])("a Python function's input %s is read as its arguments", (input, wanted) => {
  const [{ steps }] = conversationOf([toolSpan({ trace: "t", id: "f", input })]).messages;
  expect(steps[0].tool_call.arguments).toEqual(wanted);
});

test.each(['{"tool_name":"f","error":"It\'s gone"}', `{'tool_name': 'f', 'error': "It's gone"}`])(
  "OpenAI Agents keeps a tool's own error in %s",
  (details) => {
    const failed = toolSpan({ trace: "t", id: "f", error: `Error running tool (non-fatal): ${details}` });
    expect(transcript(conversationOf([failed], { scope: "openinference.instrumentation.openai_agents" }))).toEqual([
      "  f({}) !! It's gone",
    ]);
  },
);

describe("Google ADK in Python", () => {
  const read = (id, attributes) =>
    transcript(conversationOf([span({ trace: "t", id, attributes })], { scope: "gcp.vertex.agent" }));

  test.each(["call_llm", "generate_content"])("what %s is told of other agents is not the user's", (name) => {
    const said = (role, content) => ({ role, parts: [{ type: "text", content }] });
    const retold = said("user", "For context: below is a transcript of what another agent did, quoted.");
    expect(
      read(name, {
        ...chat,
        "gen_ai.input.messages": JSON.stringify([said("user", "For context: I paid twice"), retold]),
        "gen_ai.output.messages": JSON.stringify([said("assistant", "Refunded")]),
      }),
    ).toEqual(["user: For context: I paid twice", "  Refunded"]);
  });

  test("a tool's values are read from GenAI keys", () => {
    const values = { "gen_ai.tool.call.arguments": '{"q":1}', "gen_ai.tool.call.result": '{"result":"Oslo"}' };
    expect(read("execute_tool find", { "gen_ai.tool.name": "find", ...values })).toEqual(['  find({"q":1}) -> "Oslo"']);
  });
});
