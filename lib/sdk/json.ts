import {
  type Json as Exact,
  exactNumber,
  isExactNumber,
  isJsonObject,
  parseJson,
  restoreNumbers,
} from "@/lib/json/exact";
import type { Json } from "./records";

function native(value: Exact): Json {
  if (isExactNumber(value)) return /^-?[1-9]\d*$/.test(value.digits) ? BigInt(value.digits) : Number(value.digits);
  if (Array.isArray(value)) return value.map(native);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, native(item)]));
}

/** A user's value lies some levels inside a reply, and may itself be as deep as the server allows. */
const MAX_DEPTH = 1000;

export function decode(text: string): Json {
  return native(parseJson(text, MAX_DEPTH));
}

export function encode(value: unknown): string {
  const text = JSON.stringify(value, (_, item: unknown) =>
    typeof item === "bigint" ? exactNumber(String(item)).toJSON() : item,
  );
  return restoreNumbers(text ?? "null");
}
