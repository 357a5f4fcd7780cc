import { messagesOf } from "@/lib/conversations/queries/messages";
import type { Message } from "@/lib/conversations/schema";
import { textOfMessage } from "@/lib/conversations/text";
import { db, type Prisma } from "@/lib/db/client";
import { CSV_START, csvLine } from "@/lib/files/csv-writer";
import { download } from "@/lib/files/download";
import { jsonLine } from "@/lib/files/json-lines";
import type { Json } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { cut } from "@/lib/text/clean";
import type { ScoreFilter } from "./filter";
import { placeOf, placesOf } from "./places";
import { scoresAfter, scoresMatching } from "./queries/list";
import { type Score, scoreSchema } from "./schema";

const PAGE = 100;
/** A spreadsheet's cell holds 32,767 characters. */
const MAX_CELL = 32_000;

type Exported = Score & { target_text: string | null };

function targetText(score: Score, messages: Message[]): string | null {
  if (score.target === "conversation") {
    return messages.map((message) => `${message.role}: ${textOfMessage(message)}`).join("\n\n") || null;
  }
  const { message, step } = placeOf(score, placesOf(messages)) ?? {};
  if (!message) return score.quote;
  return textOfMessage(step ? { ...message, context: undefined, content: null, steps: [step] } : message);
}

async function* withTexts(where: Prisma.Sql): AsyncGenerator<Exported> {
  for (let page = await scoresAfter(where, PAGE); page.length > 0; ) {
    const messages = await messagesOf(db(), distinct(page.map((score) => score.conversation_id)));
    for (const score of page)
      yield { ...score, target_text: targetText(score, messages.get(score.conversation_id ?? "") ?? []) };
    const last = page.at(-1) as Score;
    page = await scoresAfter(where, PAGE, [last.created_at, last.id]);
  }
}

const FIRST = ["name", "label", "value", "explanation", "author", "source", "target", "target_text"];
const COLUMNS = distinct([...FIRST, ...Object.keys(scoreSchema.shape)]) as (keyof Exported)[];

async function* writeCsv(scores: AsyncIterable<Exported>): AsyncGenerator<string> {
  yield CSV_START + csvLine(COLUMNS);
  for await (const { target_text: text, labels, ...score } of scores) {
    const target_text =
      text && text.length > MAX_CELL ? `${cut(text, MAX_CELL)}… [cut: JSON Lines has all of it]` : text;
    const row = { ...score, target_text, labels: labels.length > 0 ? labels : null };
    yield csvLine(COLUMNS.map((column) => row[column] as Json));
  }
}

async function* writeLines(scores: AsyncIterable<Exported>): AsyncGenerator<string> {
  for await (const score of scores) yield jsonLine(score);
}

/** Every score that the filter selects, newest first, each with the text of what it marks. */
export async function exportScores(project: Project, filter: ScoreFilter, format: "csv" | "jsonl"): Promise<Response> {
  const scores = withTexts(await scoresMatching(project, filter));
  const [type, write] = format === "csv" ? ["text/csv", writeCsv] : ["application/jsonl", writeLines];
  return download(`${project.name}-scores.${format}`, `${type}; charset=utf-8`, write(scores));
}
