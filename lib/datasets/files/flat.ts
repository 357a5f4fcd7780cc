import { unguarded } from "@/lib/files/csv-writer";
import { type Json, type JsonObject, stringifyJson } from "@/lib/json/exact";
import { stringOf, textOf } from "@/lib/json/fields";
import { clean } from "@/lib/text/clean";
import type { Example, NewExample } from "../schema";
import { jsonIn, splitsIn } from "./cells";

// A table that loses nothing. After `input.question`, `:optional` says that an empty cell is no value, and `:json`
// that the cells are JSON.

const PARTS = ["input", "expected", "metadata"] as const;
const HEADER = /^(input|expected|metadata)\.(.*?)(?::(optional|json))?$/s;
const [ID, SPLITS] = ["example_id", "splits"];

type Seen = { count: number; empty: boolean; plain: boolean };
export type FlatColumn = { header: string; cell(example: Example): Json | undefined };

function isPlain(value: Json): boolean {
  return typeof value === "string" && value === unguarded(clean(value));
}

function kindOf(key: string, { count, empty, plain }: Seen, total: number): string {
  // A header loses the spaces at its end, and its own suffix would be taken for ours.
  if (!plain || (count < total && empty) || /(\s|:optional|:json)$/.test(key)) return ":json";
  return count < total ? ":optional" : "";
}

export async function flatColumns(examples: AsyncIterable<Example> | Example[]): Promise<FlatColumn[]> {
  const parts = PARTS.map((part) => ({ part, keys: new Map<string, Seen>() }));
  let total = 0;
  for await (const example of examples) {
    total++;
    for (const { part, keys } of parts) {
      for (const [key, value] of Object.entries(example[part])) {
        const { count = 0, empty = false, plain = true } = keys.get(key) ?? {};
        keys.set(key, { count: count + 1, empty: empty || value === "", plain: plain && isPlain(value) });
      }
    }
  }
  const values = parts.flatMap(({ part, keys }) =>
    [...keys].map(([key, seen]): FlatColumn => {
      const kind = kindOf(key, seen, total);
      const cell = ({ [part]: own }: Example): Json | undefined =>
        Object.hasOwn(own, key) ? (kind === ":json" ? stringifyJson(own[key]) : own[key]) : undefined;
      return { header: `${part}.${key}${kind}`, cell };
    }),
  );
  return [...values, { header: SPLITS, cell: ({ splits }) => splits.join(", ") }, { header: ID, cell: ({ id }) => id }];
}

export function isFlat(columns: string[]): boolean {
  return columns.includes(ID) && columns.some((name) => name.startsWith("input."));
}

/** A column that someone added to the export is an input, like that of any other file. */
export function fromFlat({ [ID]: id, [SPLITS]: splits, ...row }: JsonObject): NewExample {
  const cells = Object.entries(row).flatMap(([header, given]) => {
    const [, part = "input", key = header, kind] = HEADER.exec(header) ?? [];
    const text = textOf(given) ?? "";
    const value = kind === "json" ? jsonIn(text, header) : kind && text === "" ? undefined : unguarded(text);
    return value === undefined ? [] : { part, entry: [key, value] as const };
  });
  const [input = {}, expected, metadata] = PARTS.map((name) =>
    Object.fromEntries(cells.filter(({ part }) => part === name).map(({ entry }) => entry)),
  );
  const named = splits === undefined ? undefined : splitsIn([unguarded(textOf(splits) ?? "")]);
  return { id: stringOf(id), input, expected, metadata, splits: named };
}
