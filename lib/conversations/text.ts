import { isExactNumber, type Json } from "@/lib/json/exact";
import { clean, cut } from "@/lib/text/clean";
import { allSteps } from "./content";
import type { Match } from "./filter";
import type { Message } from "./schema";

/** All that a message says. JSON keeps its punctuation but not its escapes, so a search finds what a person reads. */
export function textOfMessage(message: Message): string {
  const pieces = allSteps(message.steps).flatMap((step) => [
    step.input,
    step.thinking,
    step.output_content === message.content ? undefined : step.output_content,
    step.output_content === undefined ? step.output_structured : undefined,
    step.tool_call?.name,
    step.tool_call?.arguments,
    step.tool_result,
    step.tool_error,
    step.error,
  ]);
  return [message.context, ...pieces, message.content]
    .flatMap((piece) =>
      piece === undefined || piece === null ? [] : typeof piece === "string" ? piece : decoded(piece),
    )
    .join("\n");
}

function decoded(value: Json): string {
  if (typeof value === "string") return `"${value}"`;
  if (typeof value !== "object" || value === null) return String(value);
  if (isExactNumber(value)) return value.digits;
  if (Array.isArray(value)) return `[${value.map(decoded).join(",")}]`;
  const members = Object.entries(value).map(([key, item]) => `"${key}":${decoded(item)}`);
  return `{${members.join(",")}}`;
}

/** One letter case in every script, whatever the database's locale: Straße meets STRASSE, and İ meets i. */
export function fold(text: string): string {
  return foldCase(clean(text).normalize());
}

function foldCase(text: string): string {
  return text.toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ").replaceAll("i\u0307", "i");
}

const AROUND = 60;

/** The first place where a message holds `query`, in the message's own letters. */
export function findMatch(message: Message, query: string): Match | undefined {
  const text = clean(textOfMessage(message)).normalize();
  const needle = fold(query);
  const at = foldCase(text).indexOf(needle);
  if (at === -1) return undefined;
  const start = unfolded(text, at);
  const end = start + unfolded(text.slice(start), needle.length);
  const oneLine = (piece: string): string => piece.replace(/\s+/g, " ");
  return {
    message_id: message.id,
    before: oneLine(text.slice(Math.max(0, start - AROUND), start).replace(/^[\udc00-\udfff]/, "")),
    text: text.slice(start, end),
    after: oneLine(cut(text.slice(end), AROUND * 2)),
  };
}

/** How much of `text` folds to `length` units. Folding can lengthen a letter, so offsets do not carry over. */
function unfolded(text: string, length: number): number {
  let low = 0;
  for (let high = Math.min(text.length, length * 2); low < high; ) {
    const middle = (low + high) >> 1;
    if (foldCase(text.slice(0, middle)).length < length) low = middle + 1;
    else high = middle;
  }
  return low;
}
