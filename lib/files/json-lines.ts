import { stringifyJson } from "@/lib/json/exact";

/** One line of JSON Lines. JSON allows three more line ends inside a string, at which Python's `splitlines` breaks. */
export function jsonLine(value: unknown): string {
  const escaped = (end: string): string => `\\u${end.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${stringifyJson(value).replace(/[\u0085\u2028\u2029]/g, escaped)}\n`;
}
