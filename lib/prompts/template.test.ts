import { expect, test } from "vitest";
import { parseJson } from "@/lib/json/exact";
import { fillTemplate, renderMessages, variablesOf } from "./template";

test("variables are names in double braces, and JSON is not one", () => {
  const text = '{{question}} {{ Order number }} {{質問}} {{input.a}} {{question}} {{"label": "x"}} {{a: 1}} {b} {{}}';
  expect(variablesOf(text)).toEqual(["question", "Order number", "質問", "input.a"]);
});

test("values go in once and literally", () => {
  expect(fillTemplate("{{a}} {{b}}", { a: "{{b}} $& $1", b: "<x>00742</x>" })).toBe("{{b}} $& $1 <x>00742</x>");
});

test("other values go in as JSON with their digits, and null as nothing", () => {
  const values = parseJson('{"id":9007199254740993,"row":{"price":64.50},"none":null,"no":false}');
  expect(fillTemplate("{{id}} {{row}} [{{none}}] {{no}}", values)).toBe('9007199254740993 {"price":64.50} [] false');
});

test("a name with no value stays, even one that every object has", () => {
  expect(fillTemplate("{{other}} {{constructor}} {{__proto__}}", {})).toBe("{{other}} {{constructor}} {{__proto__}}");
});

test("rendering names every missing variable, and takes an empty text for a value", () => {
  const messages = [
    { role: "system", content: "{{shop}} {{tone}}" },
    { role: "user", content: "{{question}}" },
  ];
  expect(() => renderMessages(messages, { tone: "" })).toThrow("There is no value for {{shop}}, {{question}}");
  const rendered = renderMessages(messages, { shop: "Tarn", tone: "", question: "Why?" });
  expect(rendered.map(({ content }) => content)).toEqual(["Tarn ", "Why?"]);
});
