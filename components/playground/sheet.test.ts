import { expect, test } from "vitest";
import { promptSheet, recordedSheet, requestOf } from "./sheet";

test.each([
  [
    [
      ["system", "Write {{name}} as it is"],
      ["user", "And {{other}}?"],
      ["system", "Later"],
    ],
  ],
  [[["user", "No system text"]]],
  [[["system", "Only system text"]]],
])("a recorded call is sent again as it was: %j", (turns) => {
  const messages = turns.map(([role, content]) => ({ role, content }));
  const call = { model: "local/small", messages, tools: [{ name: "track" }], settings: { seed: 1 } };
  const sheet = recordedSheet(call);
  expect(requestOf(sheet, sheet.variants[0])).toEqual(call);
});

test("a variant that cannot run says what it lacks", () => {
  const sheet = promptSheet();
  const variant = { ...sheet.variants[0], model: "local/small" };
  expect(() => requestOf(sheet, sheet.variants[0])).toThrow("Choose a model first");
  expect(() => requestOf(sheet, variant)).toThrow("There is no value for {{question}}");
  expect(() => requestOf({ ...sheet, values: { question: "" } }, variant)).toThrow("Write a message first");
});
