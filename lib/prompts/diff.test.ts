import fc from "fast-check";
import { expect, test } from "vitest";
import { diffPrompts } from "./diff";

const prompt = (messages, tools = [], settings = {}) => ({
  messages: messages.map(([role, content]) => ({ role, content })),
  tools,
  settings,
});
const MARKS = { added: "+", removed: "-" };
const lines = (before, after) =>
  diffPrompts(before, after).map(
    ({ title, change, pieces }) =>
      `${title} ${change}: ${pieces.map(({ text, change }) => (MARKS[change] ? `[${MARKS[change]}${text}]` : text)).join("")}`,
  );

test("a message put in between leaves the others alone", () => {
  const before = prompt([
    ["system", "Be brief"],
    ["user", "{{q}}"],
  ]);
  const after = prompt([
    ["system", "Be kind"],
    ["assistant", "Hello"],
    ["user", "{{q}}"],
  ]);
  expect(lines(before, after)).toEqual([
    "system message changed: Be [-brief][+kind]",
    "assistant message added: [+Hello]",
  ]);
  expect(lines(after, before)).toEqual([
    "assistant message removed: [-Hello]",
    "system message changed: Be [-kind][+brief]",
  ]);
});

test("tools are compared by name and order, and settings by value", () => {
  const before = prompt([], [{ name: "a", description: "Old" }, { name: "b" }, { name: "c" }], { seed: 1 });
  const after = prompt([], [{ name: "b" }, { name: "a", description: "New" }], { seed: 2, top_p: undefined });
  expect(lines(before, after)).toEqual([
    "tool a changed: [-Old][+New]",
    "tool c removed: ",
    expect.stringContaining("order of the tools changed"),
    "settings changed: seed: [-1][+2]",
  ]);
});

test("a diff is empty exactly when the messages are the same", () => {
  const messages = fc.array(fc.tuple(fc.constantFrom("system", "user"), fc.constantFrom("", "a", "b")), {
    maxLength: 4,
  });
  const holds = (a, b) =>
    (diffPrompts(prompt(a), prompt(b)).length === 0) === (JSON.stringify(a) === JSON.stringify(b));
  fc.assert(fc.property(messages, messages, holds), { seed: 1, numRuns: 1000 });
});

test("texts with nothing in common are shown whole", () => {
  const [before, after] = ["a", "b"].map((word) => Array.from({ length: 3000 }, (_, n) => word + n).join("\n"));
  expect(diffPrompts(prompt([["user", before]]), prompt([["user", after]]))[0].pieces).toEqual([
    { text: before, change: "removed" },
    { text: after, change: "added" },
  ]);
});
