import { parsed } from "@/lib/api/route";
import { metaPair } from "@/lib/conversations/row";
import { db } from "@/lib/db/client";
import { badFile, type Place } from "@/lib/files/place";
import type { Table } from "@/lib/files/rows";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import type { Rubric } from "@/lib/rubrics/schema";
import { cut } from "@/lib/text/clean";
import { type ScoreInput, scoreInputSchema } from "../schema";
import { scoresOfRow, type Unchecked } from "./mapping";
import { type LabelImportQuery, MAX_IMPORTED_SCORES } from "./schema";

const MAX_COLUMNS = 1000;

export type Entry = { input: ScoreInput; place: Place };

export async function columnsOf(table: Table): Promise<string[]> {
  const columns = new Set<string>();
  for await (const { value, place } of table.rows()) {
    for (const key of Object.keys(value)) columns.add(key);
    if (columns.size > MAX_COLUMNS) throw badFile(`A file of labels may have ${MAX_COLUMNS} columns`, place);
  }
  if (columns.size === 0) throw badFile("The file has no rows");
  return [...columns];
}

/** Gives a function from a row to the one conversation that has its value in the metadata. */
async function metadataMatcher(project: Project, match: string): Promise<(given: Unchecked, place: Place) => string> {
  const key = match.slice("meta.".length);
  const prefix = metaPair(`${key}=`);
  const rows = await db().$queryRaw<{ pair: string; id: string }[]>`
    SELECT DISTINCT pair, id FROM conversations, unnest(meta_pairs) pair
    WHERE project_id = ${project.id} AND starts_with(pair, ${prefix})`;
  const conversations = groupBy(rows, (row) => row.pair);
  return (given, place) => {
    const [first, ...others] = conversations.get(metaPair(`${key}=${given[match] ?? ""}`)) ?? [];
    if (first && others.length === 0) return first.id;
    const count = first ? `${others.length + 1} conversations have` : "No conversation has";
    throw badFile(`${count} "${given[match] ?? ""}" as ${key} in the metadata`, place);
  };
}

function checked(given: Unchecked, place: Place, { author, source }: LabelImportQuery): ScoreInput {
  if (given.name === undefined) throw badFile("It has no score's name", place);
  if (typeof given.value === "string")
    throw badFile(
      `The value "${cut(given.value, 50)}" is not a plain number such as 1250.5. Words go in "label"`,
      place,
    );
  try {
    return parsed(scoreInputSchema, { ...given, author: given.author ?? author, source: given.source ?? source });
  } catch (error) {
    throw badFile((error as Error).message, place);
  }
}

/** A file's labels, valid in themselves. `query` holds the whole mapping. */
export async function entriesOf(
  project: Project,
  table: Table,
  query: LabelImportQuery,
  rubrics: Map<string, Rubric>,
): Promise<Entry[]> {
  const match = query.match?.startsWith("meta.") ? await metadataMatcher(project, query.match) : undefined;
  const entries: Entry[] = [];
  for await (const { value, place } of table.rows()) {
    for (const given of scoresOfRow(value, query, rubrics)) {
      const targeted = match ? { ...given, conversation_id: match(given, place) } : given;
      entries.push({ input: checked(targeted, place, query), place });
    }
    if (entries.length > MAX_IMPORTED_SCORES)
      throw badFile(`A file may hold ${MAX_IMPORTED_SCORES} labels. Split it`, place);
  }
  if (entries.length === 0) throw badFile("These columns hold no labels");
  return entries;
}
