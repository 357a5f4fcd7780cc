import { tryParseJson } from "@/lib/json/exact";
import { clean } from "@/lib/text/clean";
import { MAX_QUESTION } from "./schema";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
/** In order of preference, as an object may hold an answer beside its question. */
const KEYS = ["question", "query", "request", "user_message", "user", "prompt", "input", "message", "text", "content"];
const LIST = new RegExp(String.raw`\[((?:\s*(?:${STRING})\s*(?:,|(?=\]|$)))+)`, "g");

const MARK =
  /^(?:(?:\*\*)?(?:(?:Q|Question ?|#|\()?\d{1,3}(?:[.):]\**\s+|[.)](?=\p{L})|[、．）]\s*)|Q:\**\s*)|[-*•–]\s+)/iu;
const LABEL = /^(?:\*\*[^*]{1,60}(?::\*\*|\*\*\s*[:–-])|(?:user|customer|question|request)(?: \d+)?:)\s*/i;
const REMARK = /^\W*(?:tools?|functions?|answer|a\d*|response|assistant|category|parameters|arguments|note)\**:/i;
const HEADING = /^#+ |[:：]\**$|^\*\*[^*?？]{1,40}\*\*$/;
const CHATTER = /^(?:sure|certainly|okay|of course|here (?:are|is)|these|i hope|let me know|feel free)\b/i;
const ABOUT_LIST = /\b(?:questions|requests|examples|list|helps?|more)\b/i;
const CODE = /^(?:```|<\/?\w+>|[[\]{}]|"[^"]*"\s*:)/;

function unquoted(literal: string): string {
  const inner = literal
    .slice(1, -1)
    .replace(/\\.|"/g, (found) => (found === "\\'" ? "'" : found === '"' ? '\\"' : found));
  const text = tryParseJson(`"${inner}"`);
  return typeof text === "string" ? text : inner;
}

/** By its strings and not its syntax, so that prose around it, a stray comma or a missing end does no harm. */
function fromJson(text: string): string[] {
  for (const key of KEYS) {
    const members = [...text.matchAll(new RegExp(String.raw`["']${key}["']\s*:\s*(${STRING})`, "gi"))];
    if (members.length > 0) return members.map(([, literal = ""]) => unquoted(literal));
  }
  const lists = [...text.matchAll(LIST)].map(([, items = ""]) =>
    (items.match(new RegExp(STRING, "g")) ?? []).map(unquoted),
  );
  return lists.sort((a, b) => b.join().length - a.join().length)[0] ?? [];
}

function bare(item: string): string {
  const text = item.replace(LABEL, "").replace(/^\*\*(.+)\*\*$/, "$1");
  // Quotes mark the user's words, and what follows them in brackets is the model's own.
  return /^["“]([^"“”]+)["”],?(?:\s*\(.*\))?$/.exec(text)?.[1] ?? text;
}

function fromLines(lines: string[], cutOff: boolean): { marked: string[]; plain: string[] } {
  const [marked, plain]: [string[], string[]] = [[], []];
  let underMark = false;
  for (const line of cutOff ? lines.slice(0, -1) : lines) {
    const item = line.replace(MARK, "");
    if (HEADING.test(item) || REMARK.test(item) || CODE.test(item) || !/\p{L}/u.test(item)) {
      // As in "1. **Tracking:**", with the question on the next line.
      underMark = item !== line && HEADING.test(item);
      continue;
    }
    if (item !== line || underMark) marked.push(bare(item));
    else if (!(CHATTER.test(item) && ABOUT_LIST.test(item))) plain.push(bare(item));
    underMark = false;
  }
  return { marked, plain };
}

/** The questions in a reply, however it lists them. `cutOff` says that it ran into the limit, and its last line too. */
export function questionsIn(reply: string, cutOff = false): string[] {
  const text = reply.replace(/^[\s\S]*<\/think>|<think>[\s\S]*$/g, "");
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const { marked, plain } = fromLines(lines, cutOff);
  const json = fromJson(text);
  const isJson = json.length > 0 && (json.length >= plain.length || /^\s*(?:```\w*\s*)?[[{]/m.test(text));
  const found =
    isJson && json.length >= marked.length
      ? json.map((item) => item.replace(MARK, ""))
      : marked.length > 0
        ? marked
        : plain;
  return found.map((item) => clean(item).trim()).filter((item) => item !== "" && item.length <= MAX_QUESTION);
}
