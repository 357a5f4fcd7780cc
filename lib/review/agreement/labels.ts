import { db, Prisma } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { wholeLabel } from "@/lib/rubrics/answers";
import { SETTLED } from "@/lib/scores/names";
import { visibleIn } from "@/lib/scores/queries/visible";
import type { AgreementQuery } from "./schema";

export type Rating = { id: string; rater: string; label: string; value: number | null };
export type Labelled = { target: string; ratings: Rating[]; settled: string | undefined };

type Row = Pick<Rating, "id" | "rater" | "value"> & {
  target: string;
  key: string;
  label: string | null;
  labels: string[];
};

export function humanLabels({ name, queue_id: queueId }: AgreementQuery): Prisma.Sql {
  const queued = Prisma.sql`AND EXISTS (SELECT FROM queue_items WHERE queue_id = ${queueId} AND conversation_id = s.conversation_id)`;
  // An empty multiple choice is an answer too, and the only one with a rubric's version and nothing else.
  return Prisma.sql`s.name = ${name} AND s.source = 'human' AND s.key IN ('', ${SETTLED})
    AND (s.label IS NOT NULL OR cardinality(s.labels) > 0 OR (s.rubric_version IS NOT NULL AND s.explanation IS NULL))
    ${queueId === undefined ? Prisma.empty : queued}`;
}

/** People's labels of one name by their target, in the order in which the targets were first labelled. */
export async function labelledTargets(project: Project, query: AgreementQuery): Promise<Labelled[]> {
  const rows = await db().$queryRaw<Row[]>`
    SELECT id, coalesce(author, '') AS rater, label, labels, value, key,
      concat_ws(':', conversation_id, awaits, coalesce(step_id, message_id), trace_id, span_id) AS target
    FROM scores s WHERE ${visibleIn(project)} AND ${humanLabels(query)} ORDER BY created_at, id`;
  return [...groupBy(rows, (row) => row.target)].map(([target, own]) => ({
    target,
    ratings: own.flatMap((row) =>
      row.key === "" ? { id: row.id, rater: row.rater, label: wholeLabel(row), value: row.value } : [],
    ),
    settled: own.find((row) => row.key === SETTLED)?.id,
  }));
}

export function isDisputed({ ratings }: Labelled): boolean {
  return ratings.some(({ label }) => label !== ratings[0]?.label);
}
