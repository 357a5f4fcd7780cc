import { ApiError } from "@/lib/api/errors";
import { Prisma, transaction } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { idFrom } from "@/lib/text/hash";
import { type Change, commit, currentEntries, lockDataset } from "./commit";
import { type Entry, inOrder } from "./entry";
import type { Bulk, Dataset } from "./schema";
import { getDataset, selected } from "./store";

const { sql } = Prisma;

function changeOf(before: Entry[], bulk: Bulk): Change {
  if (bulk.action === "remove")
    return { before, put: [], removed: before.map(({ id }) => id), note: "Removed examples" };
  const { name, percent } = bulk;
  const adding = bulk.action === "add_to_split";
  const put = before
    .map((entry) => ({ entry, lot: idFrom(name, entry.id) }))
    .sort((a, b) => (a.lot < b.lot ? -1 : 1))
    .slice(0, Math.ceil((before.length * percent) / 100))
    .filter(({ entry }) => entry.splits.includes(name) !== adding)
    .map(({ entry }) => {
      const others = entry.splits.filter((split) => split !== name);
      return { ...entry, splits: inOrder(adding ? [...others, name] : others) };
    });
  return { before, put, removed: [], note: `Changed the split ${name}` };
}

/** The selection resolves here, so it reaches examples that no screen has loaded. */
export function changeSelected(project: Project, id: string, bulk: Bulk): Promise<Dataset> {
  return transaction(async (tx) => {
    const locked = await lockDataset(tx, project, id);
    if (bulk.version !== undefined && bulk.version !== locked.version) {
      throw new ApiError(409, `The dataset has changed since version ${bulk.version}. Look at the newest first`);
    }
    const from = selected(await getDataset(project, id, tx), bulk);
    const named = bulk.ids ? sql`AND e.example_id = ANY(${bulk.ids}::text[])` : Prisma.empty;
    const entries = await currentEntries(tx, locked, sql`example_id IN (SELECT e.example_id ${from} ${named})`);
    const change = changeOf(entries, bulk);
    if (change.put.length + change.removed.length > 0) await commit(tx, locked, change);
    return getDataset(project, id, tx);
  });
}
