import { randomBytes } from "node:crypto";
import { MAX_RECORD_DEPTH } from "@/lib/files/limits";
import { type JsonObject, parseJson, stringifyJson } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import { idFrom } from "@/lib/text/hash";
import { sizeOf } from "./limits";
import type { Body, Example, NewExample } from "./schema";

/** An example's place in a version, without its body. */
export type Entry = { id: string; position: number; splits: string[]; hash: string; inputHash: string; size: number };
export type Packed = Pick<Entry, "hash" | "inputHash" | "size"> & { body: Body };

/** Columns in another order are the same example. */
function hashOf(...parts: JsonObject[]): string {
  return idFrom(stringifyJson(parts.map((part) => Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))));
}

export function pack({ input, expected = {}, metadata = {} }: NewExample): Packed {
  const body = { input, expected, metadata };
  return { body, size: sizeOf(body), hash: hashOf(input, expected, metadata), inputHash: hashOf(input) };
}

export function unpack({ id, body, splits }: { id: string; body: string; splits: string[] }): Example {
  // A file's deepest record lies two levels deeper here.
  return { id, ...(parseJson(body, MAX_RECORD_DEPTH + 2) as Body), splits };
}

export function newExampleId(): string {
  return randomBytes(12).toString("hex");
}

export function inOrder(splits: string[]): string[] {
  return distinct(splits).sort();
}

export function isSame(a: Entry, b: Entry): boolean {
  return a.hash === b.hash && a.splits.join() === b.splits.join();
}
