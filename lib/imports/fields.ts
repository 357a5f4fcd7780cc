import { z } from "zod";
import { isExactNumber, isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";

/** What is wrong with one record. Whoever knows the record's place adds it. */
export class BadRecord extends Error {}

export type Path = (string | number)[];

export function badField(path: PropertyKey[], cause: string): BadRecord {
  const place = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return new BadRecord(place ? `${place.slice(1)}: ${cause}` : cause);
}

/** `64.50` and `"3"` as numbers, for the fields that Toolmark computes with. */
export function numeric<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => {
    const digits = isExactNumber(value) ? value.digits : value;
    return typeof digits === "string" && digits.trim() !== "" && !Number.isNaN(Number(digits))
      ? Number(digits)
      : digits;
  }, schema);
}

/** Any value, as its text. */
export const anyText = z.unknown().transform((value) => textOf(value as Json));

/** Unlike `z.record`, this keeps every key, `__proto__` too. */
export const anyObject = z.custom<JsonObject>((value) => isJsonObject(value as Json), "Expected an object");
export const anyList = z.custom<Json[]>(Array.isArray, "Expected a list");

export function objectAt(path: Path, value: Json | undefined): JsonObject {
  if (!isJsonObject(value)) throw badField(path, "Expected an object");
  return value;
}

/** The fields that the schema names, where null counts as absent. */
export function readFields<T>(schema: z.ZodType<T>, object: JsonObject, path: Path): T {
  const result = schema.safeParse(Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null)));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw badField([...path, ...(issue?.path ?? [])], issue?.message.replace("Invalid input: e", "E") ?? "Not valid");
}

export function without(object: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** An object's own `meta` together with its fields that have no place of their own. Undefined when there is neither. */
export function metaOf(object: JsonObject, read: readonly string[]): JsonObject | undefined {
  const { meta } = object;
  if (!isJsonObject(meta)) {
    const others = without(object, meta === null ? [...read, "meta"] : read);
    return Object.keys(others).length > 0 ? others : undefined;
  }
  const others = without(object, [...read, "meta"]);
  const clashes = Object.keys(others).some((key) => Object.hasOwn(meta, key));
  return clashes ? { ...others, meta } : { ...others, ...meta };
}

/** By the number under `key` where it is given, else by position. Each item comes with its position in the file. */
export function inOrder(items: Json[], key: string, path: Path): [item: JsonObject, path: Path][] {
  const schema = numeric(z.number());
  return items
    .map((item, index) => {
      const object = objectAt([...path, index], item);
      const rank = schema.safeParse(object[key] ?? index).data;
      if (rank === undefined) throw badField([...path, index, key], "Expected a number");
      return { object, index, rank };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ object, index }) => [object, [...path, index]]);
}
