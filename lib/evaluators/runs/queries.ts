import { z } from "zod";
import { found } from "@/lib/api/errors";
import { type Page, type Paging, readCursor, toPage } from "@/lib/api/paging";
import { db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import type { Evaluation } from "./schema";

const { sql } = Prisma;

type Row = Omit<Evaluation, "sampling" | "created_at"> & { sampling: string; created_at: Date };

/** Counts and status are derived, so no crash can leave them wrong. A finished job is pruned after a week. */
async function read(where: Prisma.Sql, limit: number): Promise<Evaluation[]> {
  const rows = await db().$queryRaw<Row[]>`
    SELECT e.id, e.evaluator, e.version, e.sampling, e.created_at, counts.*,
      CASE WHEN j.status = 'failed' AND pending > 0 THEN j.error END AS error,
      CASE WHEN e.version IS NOT NULL AND pending = 0 THEN 'done'
        WHEN e.cancelled THEN 'cancelled'
        WHEN e.version IS NULL THEN 'watching'
        WHEN j.status IN ('cancelled', 'failed') THEN j.status
        WHEN e.job_id IS NOT NULL AND j.id IS NULL THEN 'failed'
        ELSE 'running' END AS status
    FROM (SELECT * FROM evaluations e WHERE ${where} ORDER BY created_at DESC, id DESC LIMIT ${limit}) e
    LEFT JOIN jobs j ON j.id = e.job_id, LATERAL (
      SELECT count(*)::int AS total, count(*) FILTER (WHERE state = 'pending')::int AS pending,
        count(*) FILTER (WHERE state = 'scored')::int AS scored, count(*) FILTER (WHERE state = 'skipped')::int AS skipped,
        count(*) FILTER (WHERE state = 'error')::int AS errors
      FROM evaluation_items WHERE evaluation_id = e.id) counts
    ORDER BY e.created_at DESC, e.id DESC`;
  return rows.map((row) => ({ ...row, sampling: JSON.parse(row.sampling), created_at: row.created_at.toISOString() }));
}

export async function getEvaluation(project: Project, id: string): Promise<Evaluation> {
  const [evaluation] = await read(sql`e.project_id = ${project.id} AND e.id = ${id}`, 1);
  return found(evaluation, `evaluation ${id} in this project`);
}

/** Newest first. */
export async function listEvaluations(
  { id: projectId }: Project,
  { evaluator, limit, cursor }: Paging & { evaluator?: string | undefined },
): Promise<Page<Evaluation>> {
  const after = readCursor(cursor, z.tuple([z.iso.datetime(), z.uuid()]));
  const older = after ? sql`AND (e.created_at, e.id) < (${after[0]}::text::timestamptz, ${after[1]})` : Prisma.empty;
  const named = evaluator === undefined ? Prisma.empty : sql`AND e.evaluator = ${evaluator}`;
  const rows = await read(sql`e.project_id = ${projectId} ${named} ${older}`, limit + 1);
  const total = await db().evaluation.count({ where: { projectId, ...(evaluator !== undefined && { evaluator }) } });
  return toPage(rows, limit, total, (row) => [row.created_at, row.id]);
}
