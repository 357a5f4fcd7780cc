import { z } from "zod";
import { clean } from "@/lib/text/clean";
import { isExactNumber, type Json, type JsonObject } from "./exact";

/** Describes a field that holds a user's own JSON. It is never walked, so exact numbers pass untouched. */
export const jsonSchema = z.unknown() as z.ZodType<Json>;
export const jsonObjectSchema: z.ZodType<JsonObject> = z.record(z.string(), jsonSchema);

/** A measurement in a body. The exact parser keeps 0.50 and 1e-7 as digits, and this takes the nearest double. */
export const numberSchema = z.preprocess((given) => (isExactNumber(given) ? Number(given.digits) : given), z.number());

/** Text that is bound for a column. */
export function textSchema(max: number, min = 0): z.ZodType<string, string> {
  return z
    .string()
    .min(min)
    .max(max)
    .overwrite((text) => clean(text));
}

/** The same, on one line with no space around it, and never empty. */
export function wordsSchema(max: number): z.ZodType<string, string> {
  return z
    .string()
    .trim()
    .min(1, "Cannot be empty")
    .max(max)
    .overwrite((text) => clean(text).replace(/[\r\n]+/g, " "));
}
