import { isExactNumber, isJsonObject, type Json, tryParseJson } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { cut } from "@/lib/text/clean";

/** 64.50 and 6.45e1 give the same text, and 9007199254740993 and 9007199254740992 do not. */
function decimal(digits: string): string {
  const [, sign, whole = "", fraction = "", exponent = "0"] = /^(-?)(\d+)\.?(\d*)(?:e(.+))?$/i.exec(digits) ?? [];
  const all = [...(whole + fraction)];
  const first = all.findIndex((digit) => digit !== "0");
  const significant = all.slice(first, all.findLastIndex((digit) => digit !== "0") + 1).join("");
  return first < 0 ? "0" : `${sign}.${significant}e${Number(exponent) + whole.length - first}`;
}

/** The same text for equal values, whatever the order of their keys. */
export function canonical(value: Json | undefined): string {
  if (isExactNumber(value)) return decimal(value.digits);
  if (typeof value === "number") return decimal(`${value}`);
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isJsonObject(value)) return JSON.stringify(value) ?? "";
  const keys = Object.keys(value).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`)}}`;
}

/** A spreadsheet's cell and a model's reply are text, also where they hold JSON. */
export function decoded(value: Json): Json {
  const parsed = typeof value === "string" ? tryParseJson(value) : undefined;
  return parsed === undefined ? value : parsed;
}

export function folded(value: Json, ignoreCase: boolean): string {
  const text = (textOf(value) ?? "").normalize();
  return ignoreCase ? text.toLowerCase() : text;
}

/** A value as an explanation quotes it. */
export function quoted(value: Json | undefined): string {
  const text = textOf(value);
  if (!text) return "nothing";
  const short = text.length > 200 ? `${cut(text, 200)}…` : text;
  return typeof value === "string" ? `"${short}"` : short;
}
