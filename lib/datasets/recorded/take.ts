import { ApiError } from "@/lib/api/errors";
import { filterOfQuery } from "@/lib/conversations/queries/from-query";
import { summariesAfter } from "@/lib/conversations/queries/list";
import { readWhole } from "@/lib/conversations/queries/whole";
import type { Summary } from "@/lib/conversations/schema";
import { db, Prisma, transaction } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { SETTLED } from "@/lib/scores/names";
import { visibleIn } from "@/lib/scores/queries/visible";
import { readRows, scoreOf } from "@/lib/scores/row";
import type { Score } from "@/lib/scores/schema";

import { checkTotals, sizeOf } from "../limits";
import type { Example } from "../schema";
import { getDataset, lockNamed } from "../store";
import { examplesFrom } from "./example";
import { merge } from "./merge";
import { MAX_CONVERSATIONS, type Taken, type Taking, type TakingPreview } from "./schema";

type Gathered = { examples: Omit<Example, "id">[]; corrected: number; skipped: number };

/** The one that counts comes last: a settled one, else a reviewer's, else the newest. */
async function correctionsOf(project: Project, summaries: Summary[]): Promise<Map<string | null, Score[]>> {
  const rest = Prisma.sql`
    WHERE ${visibleIn(project)} AND s.correction IS NOT NULL
      AND s.conversation_id = ANY(${summaries.map(({ id }) => id)}::text[])
    ORDER BY s.key = ${SETTLED}, s.source = 'human', s.updated_at`;
  return groupBy((await readRows(db(), rest)).map(scoreOf), (score) => score.conversation_id);
}

async function gather(project: Project, taking: Taking): Promise<Gathered> {
  const summaries = await summariesAfter(project, filterOfQuery(taking.query), MAX_CONVERSATIONS + 1);
  if (summaries.length === 0) throw new ApiError(400, "No conversation matches, so there is nothing to add");
  if (summaries.length > MAX_CONVERSATIONS) {
    throw new ApiError(
      400,
      `${MAX_CONVERSATIONS.toLocaleString("en")} conversations may be added at once. Filter them`,
    );
  }
  if (taking.at && summaries.length > 1) throw new ApiError(400, "at: The query has to find one conversation");
  const corrections = await correctionsOf(project, summaries);
  const examples: Gathered["examples"] = [];
  let [size, skipped] = [0, 0];
  for await (const conversation of readWhole(summaries.reverse())) {
    const own = examplesFrom(conversation, corrections.get(conversation.id) ?? [], taking);
    if (own.length === 0) skipped++;
    for (const example of own) {
      size += sizeOf(example, `The example from conversation ${conversation.id}`);
      checkTotals(examples.push({ ...example, splits: taking.splits }), size);
    }
  }
  return { examples, skipped, corrected: examples.filter(({ metadata }) => metadata.corrected_by).length };
}

export async function previewTaking(project: Project, taking: Taking): Promise<TakingPreview> {
  const { examples, ...counts } = await gather(project, taking);
  const sample = examples.find(({ metadata }) => metadata.corrected_by) ?? examples[0] ?? null;
  return { example_count: examples.length, ...counts, sample };
}

/** Oldest first, as one version. A turn that is in the dataset already is not added again, but takes a new correction. */
export async function takeConversations(project: Project, name: string, taking: Taking): Promise<Taken> {
  const { examples, ...counts } = await gather(project, taking);
  if (examples.length === 0) {
    throw new ApiError(
      400,
      `No conversation has ${taking.turns === "corrected" ? "a correction" : "a user's message"}`,
    );
  }
  return transaction(async (tx) => {
    const locked = await lockNamed(tx, project, name);
    const added = await merge(tx, locked, examples);
    return { ...added, ...counts, dataset: await getDataset(project, locked.id, tx) };
  });
}
