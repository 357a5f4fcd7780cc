import { describe, expect, test } from "vitest";
import { conversationOf, transcript } from "@/lib/testing/assembly";
import { modelSpan, say, toolSpan } from "@/lib/testing/spans";

const system = say.system("You are the help desk of a kettle shop.");
const [ask, done] = [say.user("Cancel my order"), say.reply("Done.")];
const model = (at, history, reply, rest = {}) =>
  modelSpan({ trace: "t", id: `m${at}`, at, ms: 100, history, reply, ...rest });
const read = (...spans) => transcript(conversationOf(spans));

test("results whose invented ids agree with a call's only by chance are paired in order", () => {
  const both = say.calls(["price_1", "price", '{"sku":1}'], ["price_2", "price", '{"sku":2}']);
  const told = [ask, both, say.result("price_0", "10"), say.result("price_1", "20")];
  expect(read(model(0, [ask], both), model(500, told, done)).slice(1)).toEqual([
    '  price({"sku":1}) -> 10',
    '  price({"sku":2}) -> 20',
    "  Done.",
  ]);
});

test("a result whose call was dropped from the history, for its repeated id, still answers that call", () => {
  const [first, second] = [1, 2].map((order) => say.calls(["call_1", "cancel", `{"order":${order}}`]));
  const more = say.user("And the other one");
  const once = [ask, first, say.result("call_1", "One gone")];
  expect(
    read(
      model(0, [ask], first),
      model(500, once, done),
      model(9000, [...once, done, more], second),
      model(9500, [ask, first, done, more, say.result("call_1", "Two gone")], say.reply("Both are cancelled.")),
    ).slice(1),
  ).toEqual([
    '  cancel({"order":1}) -> "One gone"',
    "  Done.",
    "user: And the other one",
    '  cancel({"order":2}) -> "Two gone"',
    "  Both are cancelled.",
  ]);
});

test("a tool span that fails with only a code shows what the model was told", () => {
  const call = say.calls(["a", "cancel", "{}"]);
  const failing = (error) =>
    read(
      model(0, [ask], call),
      toolSpan({ trace: "t", id: "cancel", at: 200, ms: 10, error }),
      model(500, [ask, call, say.result("a", "It has shipped")], done),
    )[1];
  expect(failing("TOOL_ERROR")).toBe("  cancel({}) !! It has shipped");
  expect(failing("shop.errors.TooLate")).toBe("  cancel({}) !! It has shipped");
  expect(failing("Too late by a day")).toBe("  cancel({}) !! Too late by a day");
});

describe("another agent", () => {
  const billing = say.system("Answer questions about refunds.");

  const check = say.calls(["b", "refund", "{}"]);
  const work = [billing, ask, check, say.result("b", "Paid")];
  const offered = { tools: ["refund"] };
  const summoned = (input) => [
    model(0, [system, ask], say.calls(["a", "transfer", JSON.stringify(input)]), { tools: ["transfer"] }),
    model(500, [billing, ask], check, offered),
    model(900, work, done, offered),
  ];
  const turn = ["user: Cancel my order", "  transfer({})", '  refund({}) -> "Paid"', "  Done."];

  test("that takes over with the user's words retold answers them, whether or not the user goes on", () => {
    expect(read(...summoned({})).slice(1)).toEqual(turn);
    const next = model(9000, [...work, done, say.user("Thanks")], say.reply("Bye"), { ...offered, trace: "next" });
    expect(read(...summoned({}), next).slice(1)).toEqual([...turn, "user: Thanks", "  Bye"]);
  });

  test("that was passed those words as an argument is a sub-agent, even before its caller goes on", () => {
    const { messages } = conversationOf(summoned({ task: ask.content }));
    expect(messages[2]).toMatchObject({ content: null, steps: [{ steps: [{}, { output_content: "Done." }] }] });
  });

  test("nests in the tool call that was running, though its span is in another trace", () => {
    const question = "When is the refund for order 7 paid?";
    const call = say.calls(["a", "billing", JSON.stringify({ question })]);
    const { messages } = conversationOf([
      model(0, [system, ask], call),
      toolSpan({ trace: "t", id: "billing", at: 200, ms: 600, output: "Friday" }),
      model(300, [billing, say.user(question)], say.reply("Friday"), { trace: "other" }),
      model(900, [system, ask, call, say.result("a", "Friday")], done),
    ]);
    expect(messages[2].steps).toMatchObject([{ steps: [{ output_content: "Friday" }] }, { output_content: "Done." }]);
  });
});

describe("when the attribute limit takes the front of a history, and the reply", () => {
  const chat = ["One", "First", "Two", "Second", "Three", "Third", "Four", "Fourth", "Five"].map((text, index) =>
    index % 2 ? say.reply(text) : say.user(text),
  );
  const whole = (at, length) =>
    model(at, [system, ...chat.slice(0, length)], chat[length], { trace: `t${at}`, tools: ["cancel"] });
  const cut = (at, from, to, reply) => ({
    ...model(at, chat.slice(from, to), reply, { trace: `t${at}` }),
    droppedAttributesCount: 9,
  });
  const lines = chat.map(({ role, content }) => (role === "user" ? `user: ${content}` : `  ${content}`));

  test("a call that lost its system text and tools is no side call, however soon it follows", () => {
    expect(read(whole(0, 1), whole(9000, 3), cut(9500, 3, 5, chat[5])).slice(1)).toEqual(lines.slice(0, 6));
  });

  test("a reply known only from its copy anchors the next history", () => {
    const spans = [whole(0, 1), cut(9000, 1, 3), cut(18_000, 1, 5), cut(27_000, 3, 7), cut(36_000, 5, 9, done)];
    expect(read(...spans).slice(1)).toEqual([...lines, "  Done."]);
  });
});
