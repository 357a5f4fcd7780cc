import { isApiError } from "@/lib/api/errors";
import { parsed } from "@/lib/api/route";
import { metaPair } from "@/lib/conversations/row";
import type { Db } from "@/lib/db/client";
import { badFile, type Place } from "@/lib/files/place";
import { openRows, type Table } from "@/lib/files/rows";
import type { Spool } from "@/lib/files/spool";
import { batchesOf } from "@/lib/lists/batches";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import type { Rubric } from "@/lib/rubrics/schema";
import { currentRubrics } from "@/lib/rubrics/store";
import { changeScores } from "../lock";
import { type Saved, saveScores } from "../save";
import { type ScoreInput, scoreInputSchema } from "../schema";
import { checkMapping, guessMapping, scoresOfRow, type Unchecked } from "./mapping";
import { type LabelImport, type LabelImportQuery, MAX_IMPORTED_SCORES, type Mapping } from "./schema";

const AT_ONCE = 500;
const MAX_COLUMNS = 1000;

type Entry = { given: Unchecked; place: Place };

async function columnsOf(table: Table): Promise<string[]> {
  const columns = new Set<string>();
  for await (const { value, place } of table.rows()) {
    for (const key of Object.keys(value)) columns.add(key);
    if (columns.size > MAX_COLUMNS) throw badFile(`A file of labels may have ${MAX_COLUMNS} columns`, place);
  }
  if (columns.size === 0) throw badFile("The file has no rows");
  return [...columns];
}

async function entriesOf(table: Table, mapping: Mapping, rubrics: Map<string, Rubric>): Promise<Entry[]> {
  const entries: Entry[] = [];
  for await (const { value, place } of table.rows()) {
    entries.push(...scoresOfRow(value, mapping, rubrics).map((given) => ({ given, place })));
    if (entries.length > MAX_IMPORTED_SCORES)
      throw badFile(`A file may hold ${MAX_IMPORTED_SCORES} labels. Split it`, place);
  }
  if (entries.length === 0) throw badFile("These columns hold no labels");
  return entries;
}

async function matchMetadata(tx: Db, project: Project, entries: Entry[], match: string): Promise<void> {
  const key = match.slice("meta.".length);
  const prefix = metaPair(`${key}=`);
  const rows = await tx.$queryRaw<{ pair: string; id: string }[]>`
    SELECT DISTINCT pair, id FROM conversations, unnest(meta_pairs) pair
    WHERE project_id = ${project.id} AND starts_with(pair, ${prefix})`;
  const conversations = groupBy(rows, (row) => row.pair);
  for (const { given, place } of entries) {
    const own = conversations.get(metaPair(`${key}=${given[match]}`)) ?? [];
    const count = own.length === 0 ? "No conversation has" : `${own.length} conversations have`;
    if (own.length !== 1) throw badFile(`${count} "${given[match] ?? ""}" as ${key} in the metadata`, place);
    given.conversation_id = own[0]?.id;
  }
}

function checked({ given, place }: Entry, { author, source }: LabelImportQuery): ScoreInput {
  try {
    return parsed(scoreInputSchema, { ...given, author: given.author ?? author, source: given.source ?? source });
  } catch (error) {
    throw badFile((error as Error).message, place);
  }
}

async function write(tx: Db, project: Project, entries: Entry[], query: LabelImportQuery): Promise<Saved[]> {
  if (query.match?.startsWith("meta.")) await matchMetadata(tx, project, entries, query.match);
  const saved: Saved[] = [];
  const said = new Map<string, string>();
  for (const batch of batchesOf(entries, AT_ONCE, () => 1)) {
    const inputs = batch.map((entry) => checked(entry, query));
    // A label is its author's, not that of whoever brings the file.
    const own = await saveScores(tx, { ...project, viewer: undefined }, inputs, (error, index) =>
      badFile(error.message, batch[index]?.place),
    );
    for (const [index, one] of own.entries()) {
      const { id, name, label, labels, value } = one.score;
      const answer = JSON.stringify([label, labels, value]);
      if (!said.has(id)) saved.push(one);
      else if (said.get(id) !== answer) {
        throw badFile(
          `An earlier row gives this target another ${name}. If they are by different people, choose the author's column`,
          batch[index]?.place,
        );
      }
      said.set(id, answer);
    }
  }
  return saved;
}

/** Carries a preview's result out of the transaction that it rolls back. */
class Previewed extends Error {
  constructor(readonly saved: Saved[]) {
    super();
  }
}

/** All of a file's labels or none. Importing it again changes nothing. */
export async function importLabels(project: Project, file: Spool, query: LabelImportQuery): Promise<LabelImport> {
  const table = await openRows(file);
  const columns = await columnsOf(table);
  const rubrics = await currentRubrics(project);
  const mapping = guessMapping(columns, query, [...rubrics.keys()], query.guess);
  let saved: Saved[] = [];
  let problem: string | null = null;
  try {
    checkMapping(columns, mapping);
    const entries = await entriesOf(table, mapping, rubrics);
    saved = await changeScores(project, async (tx) => {
      const written = await write(tx, project, entries, { ...query, ...mapping });
      if (query.preview) throw new Previewed(written);
      return written;
    });
  } catch (error) {
    if (error instanceof Previewed) saved = error.saved;
    else if (query.preview && isApiError(error)) problem = error.message;
    else throw error;
  }
  const count = (outcome: Saved["outcome"]): number => saved.filter((one) => one.outcome === outcome).length;
  return {
    imported: count("new"),
    replaced: count("replaced"),
    unchanged: count("unchanged"),
    waiting: saved.filter(({ score }) => score.conversation_id === null).length,
    columns,
    mapping,
    sample: saved.slice(0, 5).map(({ score }) => score),
    notes: [...table.notes],
    problem,
  };
}
