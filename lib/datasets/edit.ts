import { ApiError, found } from "@/lib/api/errors";
import { type Db, Prisma, transaction } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { commit, currentEntries, type Locked, lockDataset, type Put } from "./commit";
import { type Entry, inOrder, isSame, newExampleId, pack } from "./entry";
import type { Added, Dataset, Edit, NewExample } from "./schema";
import { getDataset } from "./store";

const { sql } = Prisma;

export async function placedLast(tx: Db, { id }: Locked, examples: NewExample[]): Promise<Required<Put>[]> {
  const { _max } = await tx.datasetEntry.aggregate({ where: { datasetId: id }, _max: { position: true } });
  return examples.map((example, index) => ({
    ...pack(example),
    id: newExampleId(),
    position: (_max.position ?? -1) + 1 + index,
    splits: inOrder(example.splits ?? []),
  }));
}

/** Adds those that the dataset does not hold already, so that doing it twice adds nothing. */
export async function append(tx: Db, dataset: Locked, examples: NewExample[], note: string): Promise<Added> {
  const all = await placedLast(tx, dataset, examples);
  const held = await currentEntries(tx, dataset, sql`hash = ANY(${all.map(({ hash }) => hash)}::text[])`);
  const seen = new Set(held.map(({ hash }) => hash));
  const put = all.filter(({ hash }) => !seen.has(hash) && seen.add(hash));
  if (put.length > 0) await commit(tx, dataset, { put, removed: [], before: [], note });
  return { added: put.length, duplicates: all.length - put.length };
}

async function checkUnchanged(tx: Db, { id, version }: Locked, ids: string[], seen: number): Promise<void> {
  const where = { datasetId: id, exampleId: { in: ids }, since: { lte: seen }, until: { gt: seen } };
  if ((await tx.datasetEntry.count({ where })) === 0) return;
  throw new ApiError(409, `This example has changed since version ${seen}. Look at it in version ${version} first`);
}

/** All of it in one version, and no version if nothing changes. */
export function editExamples(project: Project, id: string, edit: Edit): Promise<Dataset> {
  return transaction(async (tx) => {
    const dataset = await lockDataset(tx, project, id);
    const ids = [...edit.update.map((example) => example.id), ...edit.remove];
    if (new Set(ids).size < ids.length) throw new ApiError(400, "An example may be named once in an edit");
    if (edit.version !== undefined) await checkUnchanged(tx, dataset, ids, edit.version);
    const before = await currentEntries(tx, dataset, sql`example_id = ANY(${ids}::text[])`);
    const entries = new Map(before.map((entry) => [entry.id, entry]));
    const entryOf = (example: string): Entry => found(entries.get(example), `example ${example} in the newest version`);
    const updated = edit.update.flatMap(({ id: example, input, splits, ...rest }): Put[] => {
      const old = entryOf(example);
      const entry = { ...old, ...(input && pack({ input, ...rest })), splits: inOrder(splits ?? old.splits) };
      return isSame(entry, old) ? [] : [entry];
    });
    const put = [...updated, ...(await placedLast(tx, dataset, edit.add))];
    const removed = edit.remove.map((example) => entryOf(example).id);
    if (put.length + removed.length > 0) await commit(tx, dataset, { put, removed, before, note: edit.note });
    return getDataset(project, id, tx);
  });
}
