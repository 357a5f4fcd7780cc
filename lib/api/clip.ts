import { z } from "zod";
import { isExactNumber, stringifyJson } from "@/lib/json/exact";
import { cut } from "@/lib/text/clean";

export const clipParameter = z.coerce
  .number()
  .int()
  .min(100)
  .optional()
  .describe("Cut each value to this many characters, and set `clipped` where that was done");

/** Fields that hold a user's own JSON, which is cut as one value and not string by string. */
const WHOLE = new Set(["arguments", "tool_result", "output_structured", "value", "input", "output"]);

/** A copy with large values cut short, so that a screen can load them only when they are opened. */
export function clipped<T extends object>(record: T, max: number | undefined): T & { clipped?: boolean } {
  if (max === undefined) return record;
  let wasCut = false;
  const short = (text: string): string => {
    wasCut ||= text.length > max;
    return cut(text, max);
  };
  function walk(value: unknown, key: string, inModelCall: boolean): unknown {
    if (typeof value === "string") return short(value);
    if (typeof value !== "object" || value === null || isExactNumber(value)) return value;
    if (WHOLE.has(key) && !inModelCall) {
      const text = stringifyJson(value);
      return text.length > (max as number) ? short(text) : value;
    }
    if (Array.isArray(value)) return value.map((item) => walk(item, "", false));
    const entries = Object.entries(value).map(([name, item]) => [name, walk(item, name, key === "model_call")]);
    return Object.fromEntries(entries);
  }
  const copy = walk(record, "", false) as T;
  return wasCut ? { ...copy, clipped: true } : record;
}
