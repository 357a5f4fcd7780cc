import { isExactNumber, type Json, stringifyJson, tryParseJson } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import { clean, cut } from "@/lib/text/clean";
import { allSteps } from "./content";
import type { Match } from "./filter";
import type { Message, Step } from "./schema";

/** All that a message says. JSON keeps its punctuation but not its escapes, so a search finds what a person reads. */
export function textOfMessage(message: Message): string {
  return piecesOf(message).join("\n");
}

/** What a search looks through. JSON that is held as text still has its `\u` escapes, so it is there both ways. */
export function searchedText(message: Message): string {
  return piecesOf(message)
    .flatMap((piece) => distinct([piece, unescaped(piece)]))
    .join("\n");
}

/** Letters for `\u` escapes, however many times the JSON around them was quoted. */
export function unescaped(text: string): string {
  if (!text.includes("\\u")) return text;
  return text.replace(/(?<!\\)\\+u([\da-f]{4})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

function piecesOf(message: Message): string[] {
  const pieces = allSteps(message.steps).flatMap((step) => [
    step.input,
    step.thinking,
    step.output_content === message.content ? undefined : step.output_content,
    repeatsOutput(step) ? undefined : step.output_structured,
    step.tool_call?.name,
    step.tool_call?.arguments,
    step.tool_result,
    step.tool_error,
    step.error,
  ]);
  return [message.context, ...pieces, message.content].flatMap((piece) =>
    piece === undefined || piece === null ? [] : typeof piece === "string" ? piece : decoded(piece),
  );
}

function repeatsOutput({ output_content, output_structured }: Step): boolean {
  if (output_content === undefined || output_structured === undefined) return false;
  return stringifyJson(tryParseJson(output_content)) === stringifyJson(output_structured);
}

export function decoded(value: Json): string {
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

/** What a query may look like in the searched text. People see JSON with spaces, and it is searched without them. */
export function spellings(query: string): string[] {
  const folded = fold(query);
  return /["[]/.test(folded) ? distinct([folded, folded.replace(JSON_SPACE, "")]) : [folded];
}

const JSON_SPACE = /(?<=":|[[{])\s+|(?<=(?:["\d\]}]|true|false|null),)\s+(?=["\d[{-]|true|false|null)|\s+(?=[\]}])/g;

const AROUND = 60;

/** The first place where a message holds `query`, in the message's own letters. */
export function findMatch(message: Message, query: string): Match | undefined {
  const text = clean(searchedText(message)).normalize();
  const folded = foldCase(text);
  const needle = spellings(query).find((spelling) => folded.includes(spelling));
  if (needle === undefined) return undefined;
  const start = unfolded(text, folded.indexOf(needle));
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
