import type { Json, JsonObject } from "@/lib/json/exact";
import { listOf, objectOf } from "@/lib/json/fields";

/** One property of an object's JSON Schema. Its own schema stays whole, so keywords that the form lacks survive. */
export type Parameter = { id: number; name: string; required: boolean; schema: Json };

export const TYPE_WORDS = {
  string: "Text",
  integer: "Whole number",
  number: "Number",
  boolean: "Yes or no",
  array: "List",
  object: "Group of fields",
};

export function parametersOf(schema: JsonObject): Parameter[] {
  const required = listOf(schema.required);
  return Object.entries(objectOf(schema.properties)).map(([name, own], id) => ({
    id,
    name,
    required: required.includes(name),
    schema: own,
  }));
}

/** Sets a keyword, or with an empty value takes it out. */
export function withKeyword(schema: JsonObject, keyword: string, value: Json[] | string): JsonObject {
  const { [keyword]: _, ...rest } = schema;
  return value.length > 0 ? { ...schema, [keyword]: value } : rest;
}

export function withParameters(schema: JsonObject, parameters: Parameter[]): JsonObject {
  const properties = Object.fromEntries(parameters.map(({ name, schema: own }) => [name, own]));
  const required = parameters.flatMap((parameter) => (parameter.required ? parameter.name : []));
  return withKeyword({ ...schema, type: "object", properties }, "required", required);
}

/** The type, or "" for one that the form has no word for, such as a union or a reference. */
export function typeOf({ type }: JsonObject): string {
  return typeof type === "string" && Object.hasOwn(TYPE_WORDS, type) ? type : "";
}

/** The old type's limits and choices would make no sense for the new one. */
export function withType({ description }: JsonObject, type: string): JsonObject {
  return { type, ...(description && { description }), ...(type === "array" && { items: { type: "string" } }) };
}
