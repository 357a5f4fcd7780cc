import { expect, test } from "vitest";
import { parseJson } from "@/lib/json/exact";
import { asTable, keyArguments, oneLine } from "./shapes";

test("key arguments keep their digits and script, plain values first", () => {
  expect(
    keyArguments(parseJson('{"items":[1],"id":9007199254740993,"note":null,"name":"鉄瓶","price":64.50}')),
  ).toEqual([
    { key: "id", text: "9007199254740993" },
    { key: "name", text: "鉄瓶" },
    { key: "price", text: "64.50" },
    { key: "items", text: "[1]" },
  ]);
});

test("arguments that are a bare string are shown as that string", () => {
  expect(keyArguments("ls\n-la")).toEqual([{ key: "", text: "ls -la" }]);
});

test("a preview is never cut through an emoji", () => {
  expect(oneLine(`a${"😞".repeat(500)}`, 3)).toBe("a😞😞…");
});

test("only records with the same few short fields make a table", () => {
  expect(
    asTable([
      { a: 1, b: "x" },
      { b: "y", a: 2 },
    ])?.columns,
  ).toEqual(["a", "b"]);
  expect(asTable([{ a: 1 }, { a: 2, extra: 3 }])).toBeNull();
  expect(asTable([{ a: 1 }, { b: 2 }])).toBeNull();
  expect(asTable([{ a: 1 }, { a: [2] }])).toBeNull();
});
