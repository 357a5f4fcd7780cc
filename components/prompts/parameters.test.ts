import { expect, test } from "vitest";
import { TOOL_DEFINITIONS } from "@/examples/support-agent/tools";
import { parametersOf, typeOf, withParameters, withType } from "./parameters";

test("a schema passes through the form unchanged", () => {
  for (const { parameters } of TOOL_DEFINITIONS) {
    expect(JSON.stringify(withParameters(parameters, parametersOf(parameters)))).toBe(JSON.stringify(parameters));
  }
});

test("a renamed parameter keeps its place, its keywords and its being required", () => {
  const schema = {
    type: "object",
    properties: { a: { $ref: "#/$defs/id" }, b: true },
    required: ["a"],
    $defs: { id: {} },
  };
  const [a, b] = parametersOf(schema);
  expect(typeOf(a.schema)).toBe("");
  expect(withParameters(schema, [{ ...a, name: "z" }, b])).toEqual({
    ...schema,
    properties: { z: a.schema, b: true },
    required: ["z"],
  });
  expect(withParameters(schema, [b])).not.toHaveProperty("required");
});

test("a new type keeps only the description", () => {
  const changed = withType({ type: "string", enum: ["a"], description: "Kinds" }, "array");
  expect(changed).toEqual({ type: "array", description: "Kinds", items: { type: "string" } });
});
