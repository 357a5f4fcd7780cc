import { isExactNumber, isJsonObject, type Json, stringifyJson, tryParseJson } from "@/lib/json/exact";
import type { Reply, Turn } from "@/lib/messages/turn";
import { fingerprint } from "@/lib/text/hash";

/** A turn that is part of the dialogue, which system text is not. */
export type Said = Exclude<Turn, { role: "system" }>;

/** A model call's history, as far as it can be new: from the last reply on. A hash stands for the rest. */
export type History = { offset: number; base: string; tail: Said[] };

/** The hash of no turns. */
export const START = "";

export function reduceHistory(turns: Said[]): History {
  const offset = Math.max(
    0,
    turns.findLastIndex((turn) => turn.role === "assistant"),
  );
  return { offset, base: turns.slice(0, offset).reduce(extend, START), tail: turns.slice(offset) };
}

/**
 * The hash of a history with one more turn. It compares histories with each other, so it takes turns as written,
 * less the thinking and call ids that libraries drop or invent between one call and the next.
 */
export function extend(hash: string, turn: Said): string {
  let said = turn.text ?? "";
  if (turn.role === "assistant") for (const call of turn.calls) said += `\0${call.name}\0${call.arguments}`;
  if (turn.role === "user" && turn.attachments) said += JSON.stringify(turn.attachments);
  return fingerprint(`${hash}${turn.role}${said}`);
}

/**
 * Equal for a model's output and its copy in a later history, which may space the arguments differently and omit the
 * text beside calls. Empty when nothing of the reply was recorded.
 */
export function replyKey(reply: Reply | undefined): string {
  if (!reply) return "";
  return reply.calls.map((call) => callKey(call.name, call.arguments)).join("\0") || reply.text.trim();
}

export function callKey(name: string, argumentsText: string): string {
  const parsed = tryParseJson(argumentsText || "{}");
  return `${name}\0${parsed === undefined ? argumentsText : stringifyJson(canonical(parsed))}`;
}

function canonical(value: Json): Json {
  if (Array.isArray(value)) return value.map(canonical);
  if (isExactNumber(value)) return /^-?\d+$/.test(value.digits) ? value : Number(value.digits);
  if (!isJsonObject(value)) return value;
  const sorted = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(sorted.map(([key, item]) => [key, canonical(item)]));
}
