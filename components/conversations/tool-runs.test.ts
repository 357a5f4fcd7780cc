import { expect, test } from "vitest";
import { toolChips } from "./tool-runs";

const calls = (...names: string[]) =>
  names.map((name) => ({ name: name.replace("!", ""), failed: name.endsWith("!") }));

test("repeats join, but a failure never hides among successes", () => {
  const { runs, hidden } = toolChips(calls("find", "find", "find!", "pay"), 4, 100);
  expect(runs.map(({ name, count, failed }) => [name, count, failed])).toEqual([
    ["find", 2, false],
    ["find", 1, true],
    ["pay", 1, false],
  ]);
  expect(hidden).toBe(0);
});

test("what does not fit is counted, with its failures and the calls the summary left out", () => {
  const chips = toolChips(calls("a_very_long_tool_name", "pay!", "mail"), 30, 10);
  expect(chips).toMatchObject({ runs: [{ name: "a_very_long_tool_name" }], hidden: 29, hiddenFailures: 1 });
});
