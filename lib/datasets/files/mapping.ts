import { z } from "zod";
import { ApiError } from "@/lib/api/errors";
import { parsed } from "@/lib/api/route";
import type { JsonObject } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import { exampleInputSchema, exampleSchema, type NewExample, splitsSchema } from "../schema";
import { jsonIn, splitsIn } from "./cells";
import { fromFlat, isFlat } from "./flat";
import type { Mapping } from "./schema";

export type Reader = (row: JsonObject) => NewExample;

const LISTS = ["expected_keys", "metadata_keys", "split_keys", "ignore_keys", "json_keys"] as const;

const nestedSchema = z.strictObject({
  ...exampleInputSchema.shape,
  id: z.string().optional(),
  splits: splitsSchema.optional(),
});

/** A column may have a comma in its own name. Letter case counts only where it tells two columns apart. */
function resolve(columns: string[], given: string[], parameter: string): string[] {
  const names = given.flatMap((text) => (columns.includes(text) ? text : text.split(",").map((name) => name.trim())));
  return distinct(names.filter(Boolean)).map((name) => {
    if (columns.includes(name)) return name;
    const [alike, other] = columns.filter((column) => column.toLowerCase() === name.toLowerCase());
    if (alike !== undefined && other === undefined) return alike;
    const known = columns.slice(0, 30).map((column) => JSON.stringify(column));
    throw new ApiError(400, `${parameter}: The file has no column ${JSON.stringify(name)}. It has ${known.join(", ")}`);
  });
}

/** For a file that says itself what its columns are: an export, unless columns are named, or one that is `nested`. */
export function ownReader(columns: string[], mapping: Mapping): Reader | undefined {
  const fromNested: Reader = (row) => parsed(nestedSchema, row);
  if (mapping.nested) return fromNested;
  if (mapping.output_key !== undefined || LISTS.some((parameter) => mapping[parameter].length > 0)) return undefined;
  if ([...columns].sort().join() === Object.keys(exampleSchema.shape).sort().join()) return fromNested;
  return isFlat(columns) ? fromFlat : undefined;
}

export function mappedReader(columns: string[], mapping: Mapping): Reader {
  const [expected = [], metadata = [], splits = [], ignored = [], json = []] = LISTS.map((parameter) =>
    resolve(columns, mapping[parameter], parameter),
  );
  const [output] = resolve(columns, distinct([mapping.output_key]), "output_key");
  if (output !== undefined && output !== "output" && expected.includes("output")) {
    throw new ApiError(400, `"output" and ${JSON.stringify(output)} cannot both be the expected reply`);
  }
  const taken = new Set([...expected, ...metadata, ...splits, ...ignored, output]);
  const inputs = columns.filter((name) => !taken.has(name));
  if (inputs.length === 0) throw new ApiError(400, "No column is left as an input");
  return (row) => {
    const pick = (names: string[], as?: string): JsonObject => {
      const entries = names
        .filter((name) => Object.hasOwn(row, name))
        .map((name) => {
          const cell = row[name];
          return [as ?? name, typeof cell === "string" && json.includes(name) ? jsonIn(cell, name) : cell];
        });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    };
    return {
      input: pick(inputs),
      expected: { ...pick(distinct([output]), "output"), ...pick(expected) },
      metadata: pick(metadata),
      splits: splits.length > 0 ? splitsIn(Object.values(pick(splits))) : undefined,
    };
  };
}
