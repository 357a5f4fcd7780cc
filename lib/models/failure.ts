import { cut } from "@/lib/text/clean";

/** What may help: waiting with every other call of the connection, trying again, or nothing. */
export type Remedy = "pause" | "retry" | "none";

export class Failure extends Error {
  constructor(
    message: string,
    readonly remedy: Remedy,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** RFC 9110, 10.2.3: seconds or a date. OpenAI adds a header in milliseconds. */
export function retryAfterMs(headers: Record<string, unknown>, now = Date.now()): number | undefined {
  const exact = String(headers["retry-after-ms"]);
  const given = String(headers["retry-after"]);
  const number = /^\d+(\.\d+)?$/;
  if (number.test(exact)) return Number(exact);
  if (number.test(given)) return Number(given) * 1000;
  const date = / GMT$/.test(given) ? Date.parse(given) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - now);
}

const KEY_PIECE = 8;

/** A provider's words on one short line. Some quote the key, or a piece of it. */
export function quotable(text: string, apiKey: string | undefined): string {
  const words = cut(apiKey ? text.replaceAll(apiKey, "[key]") : text, 400).split(/\s+/);
  const quotesKey = (word: string): boolean =>
    Array.from({ length: word.length - KEY_PIECE + 1 }).some((_, at) =>
      apiKey?.includes(word.slice(at, at + KEY_PIECE)),
    );
  return words
    .map((word) => (quotesKey(word) ? "[key]" : word))
    .join(" ")
    .trim();
}
