import { expect, test } from "vitest";
import { conversationOf } from "@/lib/testing/assembly";
import { modelSpan, say, span, toolSpan } from "@/lib/testing/spans";

const ask = say.user("Hi");
const codes = (...spans) => conversationOf(spans).notices.map(({ code }) => code);
const chat = { "gen_ai.operation.name": "chat", "gen_ai.request.model": "gpt-4o", "gen_ai.usage.input_tokens": 5 };
const python = { "telemetry.sdk.language": "python" };

test.each([
  ["CONTENT=span_only`", { "gen_ai.provider.name": "openai" }, { resource: python }],
  ["CONTENT=true`, and export logs", { "gen_ai.system": "openai" }, { resource: python }],
  ["CONTENT=true`, and export logs", { "gen_ai.provider.name": "openai" }, {}],
  ["`TRACELOOP_TRACE_CONTENT=true`", { "gen_ai.is_streaming": false }, { resource: python }],
  ["`TRACELOOP_TRACE_CONTENT=true`", {}, { scope: "@traceloop/instrumentation-openai" }],
  ["`include_content`", {}, { scope: "pydantic-ai" }],
])("a call with no content is told %s: %j %j", (advice, attributes, origin) => {
  const { notices } = conversationOf([span({ trace: "t", id: "s", attributes: { ...chat, ...attributes } })], origin);
  expect(notices).toEqual([{ code: "content_missing", text: expect.stringContaining(advice) }]);
});

test("a history of roles without words is missing content, and an image without words is not", () => {
  const sent = (part) => {
    const attributes = { ...chat, "gen_ai.input.messages": JSON.stringify([{ role: "user", parts: [part] }]) };
    return span({ trace: "t", id: "s", attributes });
  };
  expect(codes(sent({ type: "text" }))).toEqual(["content_missing"]);
  expect(codes(sent({ type: "blob", modality: "image", content: "AAAA" }))).not.toContain("content_missing");
});

test("a history that was cut to a length is not blamed on content capture", () => {
  const whole = JSON.stringify([{ role: "user", parts: [{ type: "text", content: "Where is my parcel?" }] }]);
  const attributes = { ...chat, "gen_ai.input.messages": whole.slice(0, -12) };
  expect(conversationOf([span({ trace: "t", id: "s", attributes })]).notices).toEqual([
    { code: "value_limit", text: expect.stringContaining("OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT") },
  ]);
});

test("empty tool spans with no model call say what to turn on", () => {
  expect(codes(toolSpan({ trace: "t", id: "f" }))).toEqual(["content_missing"]);
  expect(codes(toolSpan({ trace: "t", id: "f", input: "{}" }))).toEqual([]);
});

test("a reply is reported as missing only until a later history repeats it", () => {
  const lost = modelSpan({ trace: "a", id: "a", history: [ask] });
  const history = [ask, say.reply("Hello"), say.user("Bye")];
  expect(codes(lost)).toEqual(["reply_missing"]);
  expect(codes(lost, modelSpan({ trace: "b", id: "b", at: 1000, history, reply: say.reply("Goodbye") }))).toEqual([]);
});

test("a call that failed, or that wrote no tokens, has no reply to miss", () => {
  const call = { trace: "t", id: "s", history: [ask] };
  expect(codes(modelSpan({ ...call, error: "Overloaded" }))).toEqual([]);
  expect(codes(modelSpan({ ...call, attributes: { "llm.token_count.completion": 0 } }))).toEqual([]);
});
