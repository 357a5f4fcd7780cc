import { type Db, Prisma } from "@/lib/db/client";
import { stringifyJson } from "@/lib/json/exact";
import { commit, currentEntries, type Locked, type Put } from "../commit";
import { placedLast } from "../edit";
import { pack, unpack } from "../entry";
import type { Body, NewExample } from "../schema";
import type { Taken } from "./schema";

function sourceOf({ metadata = {} }: NewExample): string {
  return stringifyJson([metadata.conversation_id, metadata.message_id, metadata.step_id]);
}

/** An example with the same input and source is the same one. Only a correction replaces what it expects. */
export async function merge(
  tx: Db,
  dataset: Locked,
  examples: (Body & NewExample)[],
): Promise<Pick<Taken, "added" | "updated" | "duplicates">> {
  const all = await placedLast(tx, dataset, examples);
  const hashes = all.map(({ inputHash }) => inputHash);
  const before = await currentEntries(tx, dataset, Prisma.sql`input_hash = ANY(${hashes}::text[])`);
  const rows = await tx.$queryRaw<{ hash: string; body: string }[]>`
    SELECT hash, body FROM example_bodies
    WHERE dataset_id = ${dataset.id} AND hash = ANY(${before.map(({ hash }) => hash)}::text[])`;
  const bodies = new Map(rows.map(({ hash, body }) => [hash, body]));
  const held = new Map(
    before.map((entry) => {
      const example = unpack({ ...entry, body: bodies.get(entry.hash) as string });
      return [entry.inputHash + sourceOf(example), { entry, example }];
    }),
  );
  const [added, updated]: [Put[], Put[]] = [[], []];
  for (const fresh of all) {
    const old = held.get(fresh.inputHash + sourceOf(fresh.body));
    if (!old) added.push(fresh);
    if (!old || !fresh.body.metadata.corrected_by) continue;
    const packed = pack({ ...fresh.body, metadata: { ...old.example.metadata, ...fresh.body.metadata } });
    if (packed.hash !== old.entry.hash) updated.push({ ...old.entry, ...packed });
  }
  const put = [...added, ...updated];
  if (put.length > 0) await commit(tx, dataset, { put, before, removed: [], note: "From conversations" });
  return { added: added.length, updated: updated.length, duplicates: all.length - put.length };
}
