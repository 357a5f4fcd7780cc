import { isExactNumber, isJsonObject, type Json, type JsonObject, stringifyJson, tryParseJson } from "@/lib/json/exact";

export type Kind = "text" | "number" | "boolean" | "null" | "list" | "fields";

/** A value as it is being typed. It keeps its text and its children through a change of kind, until it is saved. */
export type Draft = { key: number; name: string; kind: Kind; text: string; children: Draft[] };

let made = 0;

export function draftOf(value: Json, name = ""): Draft {
  const blank = { key: made++, name, text: "", children: [] };
  if (Array.isArray(value)) return { ...blank, kind: "list", children: value.map((item) => draftOf(item)) };
  if (isJsonObject(value)) return { ...blank, kind: "fields", children: draftsOf(value) };
  if (value === null) return { ...blank, kind: "null" };
  if (typeof value === "string") return { ...blank, kind: "text", text: value };
  return { ...blank, kind: typeof value === "boolean" ? "boolean" : "number", text: stringifyJson(value) };
}

export function draftsOf(fields: JsonObject): Draft[] {
  return Object.entries(fields).map(([name, value]) => draftOf(value, name));
}

/** The same fields with nothing filled in. A list keeps one item, as the pattern for more. */
export function blankLike(draft: Draft): Draft {
  const children = draft.kind === "list" ? draft.children.slice(0, 1) : draft.children;
  return { ...draft, key: made++, text: "", children: children.map(blankLike) };
}

function jsonOf({ kind, text, children }: Draft, path: string): Json {
  if (kind === "list") return children.map((item, index) => jsonOf(item, `${path} › ${index + 1}`));
  if (kind === "fields") return fieldsOf(children, path);
  if (kind !== "number") return { text, boolean: text === "true", null: null }[kind];
  const number = tryParseJson(text);
  if (typeof number === "number" || isExactNumber(number)) return number;
  throw new Error(`${path}: “${text}” is not a number such as 12.5. Change it, or make the field text`);
}

/** Throws an error for the person who is typing. A row that they left blank is no field. */
export function fieldsOf(drafts: Draft[], path: string): JsonObject {
  const filled = drafts.filter(({ name, kind, text }) => name !== "" || kind !== "text" || text !== "");
  const names = new Set<string>();
  for (const { name } of filled) {
    if (name === "") throw new Error(`${path}: A field needs a name`);
    if (names.has(name)) throw new Error(`${path}: Two fields are named “${name}”`);
    names.add(name);
  }
  return Object.fromEntries(filled.map((draft) => [draft.name, jsonOf(draft, `${path} › ${draft.name}`)]));
}
