import { expect, test } from "vitest";
import { parseJson } from "@/lib/json/exact";
import { formatCost, formatDuration, formatTokens } from "./numbers";

test.each([
  [0, "$0.00"],
  [0.00000042, "$0.00000042"],
  [0.000349, "$0.00035"],
  [0.05, "$0.050"],
  [1234.567, "$1,234.57"],
])("a cost of %d reads %s", (cost, text) => {
  expect(formatCost(cost)).toBe(text);
});

test("a cost that the exact parser kept as digits is still a cost", () => {
  expect(formatCost(parseJson("0.00120") as number)).toBe("$0.0012");
});

test.each([
  [0.0004, "400 ns"],
  [0.1, "100 µs"],
  [2.04, "2 ms"],
  [999.7, "1.0 s"],
  [59_990, "1m 0s"],
  [3_599_900, "1h 0m"],
  [90_000_000, "1d 1h"],
])("%d ms reads %s", (ms, text) => {
  expect(formatDuration(ms)).toBe(text);
});

test("token counts are exact while they are short", () => {
  expect([9999, 12_345, 2_500_000].map(formatTokens)).toEqual(["9,999", "12.3K", "2.5M"]);
});
