import { exactNumber, type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { countOf, textOf } from "@/lib/json/fields";
import { decodeText } from "./text";
import { decode } from "./wire";

/** Attributes by their flat keys. A value is decoded only when asked for, and most never are. */
export class Attributes {
  private readonly pairs: [key: string, value: Buffer | undefined][];
  private readonly values: Map<string, Buffer | undefined>;

  constructor(keyValues: Buffer[] = []) {
    this.pairs = keyValues.map((bytes) => {
      const { key, value } = decode("KeyValue", bytes);
      return [decodeText(key), value];
    });
    this.values = new Map(this.pairs);
  }

  has(key: string): boolean {
    return this.values.has(key);
  }

  /** The value of the first of these keys that has one. */
  get(...keys: string[]): Json | undefined {
    for (const key of keys) {
      const bytes = this.values.get(key);
      const value = bytes && readValue(bytes);
      if (value !== undefined && value !== null) return value;
    }
    return undefined;
  }

  /** A string as it is, and any other value as JSON. */
  text(...keys: string[]): string | undefined {
    return textOf(this.get(...keys));
  }

  /** The first that is not empty, for names and ids. */
  label(...keys: string[]): string | undefined {
    for (const key of keys) {
      const text = this.text(key);
      if (text) return text;
    }
    return undefined;
  }

  count(...keys: string[]): number | undefined {
    return countOf(this.get(...keys));
  }

  /** Structure, whether it was sent as such or as JSON text. Other text comes back as it is. */
  json(...keys: string[]): Json | undefined {
    const value = this.get(...keys);
    return typeof value === "string" ? (tryParseJson(value) ?? value) : value;
  }

  /** The attributes whose keys start with `prefix`, by the rest of their keys. */
  under(prefix: string): JsonObject {
    const found: [string, Json][] = [];
    for (const [key, bytes] of this.values) {
      if (key.startsWith(prefix)) found.push([key.slice(prefix.length), readValue(bytes)]);
    }
    return Object.fromEntries(found);
  }

  /** The keys `prefix.N.rest` as a list ordered by N, each item keyed by `rest`. */
  list(prefix: string): JsonObject[] {
    return indexed(this.under(`${prefix}.`), "");
  }

  firstKey(): string | undefined {
    return this.pairs[0]?.[0];
  }

  lastKey(): string | undefined {
    return this.pairs.at(-1)?.[0];
  }

  /** Every pair in the sender's order, repeated keys included. */
  entries(): { key: string; value: Json }[] {
    return this.pairs.map(([key, bytes]) => ({ key, value: readValue(bytes) }));
  }
}

/** Groups flat keys of the form `{prefix}N.rest` by N. Indexes may have gaps and be of any size. */
export function indexed(flat: JsonObject, prefix: string): JsonObject[] {
  const items = new Map<number, [string, Json][]>();
  for (const [key, value] of Object.entries(flat)) {
    const [, index, rest] = (key.startsWith(prefix) && /^(\d+)\.(.+)$/.exec(key.slice(prefix.length))) || [];
    if (rest === undefined) continue;
    const item = items.get(Number(index)) ?? [];
    items.set(Number(index), item);
    item.push([rest, value]);
  }
  return [...items].sort(([a], [b]) => a - b).map(([, item]) => Object.fromEntries(item));
}

export function readValue(bytes: Buffer | undefined): Json {
  const value = decode("AnyValue", bytes);
  if (value.stringValue) return decodeText(value.stringValue);
  if (value.intValue !== undefined) {
    const number = Number(value.intValue);
    return Number.isSafeInteger(number) ? number : exactNumber(String(value.intValue));
  }
  if (value.doubleValue !== undefined) {
    return Number.isFinite(value.doubleValue) ? value.doubleValue : String(value.doubleValue);
  }
  if (value.arrayValue) return (decode("ArrayValue", value.arrayValue).values ?? []).map(readValue);
  if (value.kvlistValue) return new Attributes(decode("KeyValueList", value.kvlistValue).values).under("");
  return value.boolValue ?? value.bytesValue?.toString("base64") ?? null;
}
