import { expect, test } from "vitest";
import { promptMessages } from "./messages";

const system = { role: "system", content: "Be brief" };
const ask = (content) => ({ role: "user", content });
const router = { messages: [system, ask("{{question}}")] };

test("one prompt serves examples with a question and examples with a history", () => {
  expect(promptMessages(router, { input: { question: "Why?" } })).toEqual([system, ask("Why?")]);
  const messages = [
    { role: "system", content: "The old prompt" },
    ask("Hi"),
    { role: "assistant", content: "Hello" },
    ask("Why?"),
  ];
  expect(promptMessages(router, { input: { messages } })).toEqual([system, ...messages.slice(1)]);
  expect(promptMessages({ messages: [system] }, { input: { text: "Why?" } })).toEqual([system, ask("Why?")]);
  expect(() => promptMessages(router, { input: { text: "Why?" } })).toThrow("question");
});
