import { insertInto } from "@/lib/db/bulk";
import type { Db } from "@/lib/db/client";
import { stringifyJson } from "@/lib/json/exact";
import { type Stored, writeRows } from "./row";
import { type Revision, revisionSchema } from "./schema";

export type Change = { before: Stored | undefined; after: Stored };

const FIELDS = Object.keys(revisionSchema.shape) as (keyof Revision)[];

export function revisionOf(score: Revision): Revision {
  return Object.fromEntries(FIELDS.map((field) => [field, score[field]])) as Revision;
}

export function saysTheSame(a: Revision, b: Revision): boolean {
  const said = ({ label, labels, value, explanation, error, correction, meta, deleted }: Revision): string =>
    stringifyJson([label, labels, value, explanation, error, correction, meta, deleted]);
  return said(a) === said(b);
}

/** The next version of a score. */
export function revised(before: Stored, change: Partial<Stored>): Change {
  const { id, created_at, version } = before;
  return {
    before,
    after: { ...before, ...change, id, created_at, version: version + 1, updated_at: new Date().toISOString() },
  };
}

/** Writes scores, and keeps what each said before. The caller holds the scores' lock. */
export async function applyChanges(tx: Db, changes: Change[]): Promise<void> {
  await writeRows(
    tx,
    changes.map(({ after }) => after),
  );
  const former = changes.flatMap(({ before }) => before ?? []);
  if (former.length === 0) return;
  await tx.$executeRaw(
    insertInto("score_revisions", former, {
      score_id: ["text", (score) => score.id],
      version: ["int", (score) => score.version],
      body: ["text", (score) => stringifyJson(revisionOf(score))],
    }),
  );
}
