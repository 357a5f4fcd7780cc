import { expect, test } from "vitest";
import { holdsMatch, searchPattern } from "./search";

test("a search is literal text in any letter case", () => {
  const pattern = searchPattern("malmö (€64.50) [a-z]\\");
  expect(pattern.test("to MALMÖ (€64.50) [A-Z]\\ today")).toBe(true);
  expect(searchPattern("64.50").test("64x50")).toBe(false);
});

test("a match in a sub-agent's result opens the call that started it", () => {
  const step = { id: "outer", step_order: 0, steps: [{ id: "inner", step_order: 0, tool_result: { name: "鉄瓶" } }] };
  expect(["鉄瓶", "kettle"].map((text) => holdsMatch(step, searchPattern(text)))).toEqual([true, false]);
});
