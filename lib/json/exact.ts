import { scanJson } from "./scan";

/**
 * JSON whose numbers keep their digits. `JSON.parse` turns 9007199254740993 into 9007199254740992 and 64.50 into 64.5,
 * so such numbers become `ExactNumber`s and are written back as they were read. The native parser still does the work:
 * a parser written in JavaScript is many times slower on the histories that model calls carry.
 */
export type Json = null | boolean | number | string | ExactNumber | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

const BRAND: unique symbol = Symbol.for("toolmark.exact-number");
export type ExactNumber = { readonly [BRAND]: true; readonly digits: string; toJSON(): string };

// An exact number crosses the native parser as a string that starts with this mark. It is random so that no text can
// pose as a number, and global because Next.js loads this module more than once.
const shared = globalThis as { toolmarkNumberMark?: string };
shared.toolmarkNumberMark ??= `#${crypto.getRandomValues(new BigUint64Array(2)).join("")}#`;
const MARK = shared.toolmarkNumberMark;
const MARKED = new RegExp(`"${MARK}([-+.\\deE]+)"`, "g");

/** Deeper text is left as text: every walk over a value is recursive. */
export const MAX_JSON_DEPTH = 300;

export function exactNumber(digits: string): ExactNumber {
  return { [BRAND]: true, digits, toJSON: () => MARK + digits };
}

export function isExactNumber(value: unknown): value is ExactNumber {
  return typeof value === "object" && value !== null && BRAND in value;
}

export function isJsonObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value) && !isExactNumber(value);
}

/** Throws a `SyntaxError` on invalid JSON and a `RangeError` past `maxDepth` or `maxValues`. */
export function parseJson(text: string, maxDepth = MAX_JSON_DEPTH, maxValues = Number.POSITIVE_INFINITY): Json {
  const inexact = scanJson(text, maxDepth, maxValues);
  if (inexact.length === 0) return JSON.parse(text);
  let marked = "";
  let from = 0;
  for (const [start, end] of inexact) {
    marked += `${text.slice(from, start)}"${MARK}${text.slice(start, end)}"`;
    from = end;
  }
  try {
    return revive(JSON.parse(marked + text.slice(from)));
  } catch (error) {
    JSON.parse(text); // fails too, with a position in the caller's text
    throw error;
  }
}

function revive(value: Json): Json {
  if (typeof value === "string") return value.startsWith(MARK) ? exactNumber(value.slice(MARK.length)) : value;
  if (Array.isArray(value)) return value.map(revive);
  if (isJsonObject(value)) {
    for (const [key, item] of Object.entries(value)) {
      if (key.startsWith(MARK)) throw new SyntaxError("A JSON key must be a string");
      value[key] = revive(item);
    }
  }
  return value;
}

const OPENS_JSON = /^\s*[[{"\dtfn-]/;

/** The parsed value, or undefined when the text is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  if (!OPENS_JSON.test(text)) return undefined;
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

const MARKED_NESTED = new RegExp(`\\\\?"${MARK}([-+.\\deE]+)\\\\?"`, "g");

/** Puts the digits back into JSON that a library wrote with `JSON.stringify`, also inside its strings of JSON. */
export function restoreNumbers(text: string): string {
  return text.includes(MARK) ? text.replace(MARKED_NESTED, "$1") : text;
}

export function stringifyJson(value: unknown, indent?: number): string {
  const text = JSON.stringify(value, null, indent) ?? "null";
  return text.includes(MARK) ? text.replace(MARKED, "$1") : text;
}
