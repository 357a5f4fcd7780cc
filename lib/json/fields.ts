import { isExactNumber, isJsonObject, type Json, type JsonObject, stringifyJson } from "./exact";

// Readers for JSON that other people's programs wrote: a value of the wrong type reads as absent.

export function objectOf(value: Json | undefined): JsonObject {
  return isJsonObject(value) ? value : {};
}

export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

/** A string that is not empty. */
export function stringOf(value: Json | undefined): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

/** A string as it is, and any other value as JSON. */
export function textOf(value: Json | undefined): string | undefined {
  if (value === undefined || value === null) return undefined;
  return typeof value === "string" ? value : stringifyJson(value);
}

/** A token count or the like, which some libraries write as text. It fits a 32-bit column. */
export function countOf(value: Json | undefined): number | undefined {
  const digits = isExactNumber(value) ? value.digits : value;
  const count = typeof digits === "number" || stringOf(digits) ? Number(digits) : Number.NaN;
  return Number.isInteger(count) && count >= 0 && count < 2 ** 30 ? count : undefined;
}
