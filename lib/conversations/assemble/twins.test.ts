import { expect, test } from "vitest";
import { summarise } from "@/lib/conversations/summarise";
import { assembleAll, spansFrom, transcript } from "@/lib/testing/assembly";
import { modelSpan, say } from "@/lib/testing/spans";

const call = (scope, id, rest = {}) =>
  spansFrom([modelSpan({ trace: id, id, history: [say.user("Hi")], reply: say.reply("Hello"), ...rest })], { scope });
const counted = (...calls) => summarise(assembleAll(calls.flat())).model_call_count;
const uncounted = { attributes: { "llm.token_count.prompt": undefined, "llm.token_count.completion": undefined } };

test("a call that two libraries trace, each in a trace of its own, is shown and counted once", () => {
  const conversation = assembleAll([...call("framework", "a"), ...call("client", "b", { at: 5, ms: 400 })]);
  expect(transcript(conversation)).toEqual(["user: Hi", "  Hello"]);
  expect(summarise(conversation)).toMatchObject({ model_call_count: 1, input_tokens: 100 });
});

test("where one has no token counts, the reply decides", () => {
  expect(counted(call("framework", "a"), call("client", "b", { at: 5, ...uncounted }))).toBe(1);
  expect(counted(call("framework", "a"), call("client", "b", { at: 5, ...uncounted, reply: say.reply("Hey") }))).toBe(
    2,
  );
});

test("calls stay two when one library made both, when their tokens differ, or when they do not overlap", () => {
  const first = call("framework", "a");
  expect(counted(first, call("framework", "b", { at: 5 }))).toBe(2);
  expect(counted(first, call("client", "b", { at: 5, attributes: { "llm.token_count.prompt": 7 } }))).toBe(2);
  expect(counted(first, call("client", "b", { at: 600 }))).toBe(2);
});

test("two equal calls at once, each traced twice, are two", () => {
  const calls = ["framework", "framework", "client", "client"].map((scope, at) => call(scope, `s${at}`, { at }));
  expect(counted(...calls)).toBe(2);
});
