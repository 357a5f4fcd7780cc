import { expect, test } from "vitest";
import { conversationOf, transcript } from "@/lib/testing/assembly";
import { agentSpan, keyValues, span } from "@/lib/testing/spans";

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
