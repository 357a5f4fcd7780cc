import { expect, test } from "vitest";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { draftOf, draftsOf, fieldsOf } from "./draft";

test("a value that is opened and saved keeps its types and digits", () => {
  const text = '{"zip":"00742","id":9007199254740993,"calls":[{"price":64.50,"gift":false,"note":null},[]],"none":""}';
  expect(stringifyJson(fieldsOf([...draftsOf(parseJson(text)), draftOf("")], "Input"))).toBe(text);
});

test.each([
  [[{ ...draftOf(1, "n"), text: "1,5" }], "Input › n: “1,5” is not a number"],
  [[draftOf("a", "q"), draftOf("b", "q")], "Two fields are named “q”"],
  [[draftOf("a")], "A field needs a name"],
])("a mistake names its field (%#)", (drafts, message) => {
  expect(() => fieldsOf(drafts, "Input")).toThrow(message);
});
