import { filterSchema } from "@/lib/conversations/filter";
import { type Db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { HOUR_MS } from "@/lib/time/calendar";

const { sql } = Prisma;

const ROLLUPS_LOCK = 7003;

/** Only production traffic is rolled up. */
export const ROLLED_SOURCES = filterSchema.parse({}).source;

/** Hours are counted from 1970, in UTC. */
export const hourOf = (time: string): number => Math.floor(Date.parse(time) / HOUR_MS);
export const HOUR = sql`floor(date_part('epoch', c.started_at) / 3600)::int`;

/** The projects and hours of the `conversations c` that fit. An unfinished import's have no project yet. */
function hoursOf(which: Prisma.Sql): Prisma.Sql {
  return sql`SELECT DISTINCT c.project_id, ${HOUR} AS hour FROM conversations c
    WHERE ${which} AND c.project_id > 0 AND c.source = ANY(${ROLLED_SOURCES}::text[])`;
}

/**
 * Whatever changes conversations or their scores calls this in the same transaction, with a condition on
 * `conversations c`. It only adds rows, so no writer waits for another or for the builder.
 */
export async function markStale(tx: Db, which: Prisma.Sql): Promise<void> {
  await tx.$executeRaw`INSERT INTO rollup_changes (project_id, hour) ${hoursOf(which)}`;
}

/** Before conversations are written: the hours that they are in, and those that they will be in. */
export async function markSaving(
  tx: Db,
  project: Project,
  rows: { id: string; source: string; started_at: string }[],
): Promise<void> {
  const counts = ({ source }: { source: string }): boolean =>
    project.id > 0 && ROLLED_SOURCES.some((one) => one === source);
  const hours = rows.filter(counts).map((row) => hourOf(row.started_at));
  await tx.$executeRaw`
    INSERT INTO rollup_changes (project_id, hour) ${hoursOf(sql`c.id = ANY(${rows.map(({ id }) => id)}::text[])`)}
    UNION SELECT ${project.id}::int, unnest(${[...new Set(hours)].map(String)}::text[])::int`;
}

/** Before an import hands its conversations over to the project. */
export async function markPublishing(tx: Db, project: Project, staging: Project): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO rollup_changes (project_id, hour)
    SELECT DISTINCT ${project.id}::int, ${HOUR} FROM conversations c WHERE c.project_id = ${staging.id}`;
}

/** One transaction at a time writes a project's rollups. The builder takes no other lock. */
export async function lockRollups(tx: Db, { id }: Pick<Project, "id">): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ROLLUPS_LOCK}::int, ${id}::int)`;
}

/** Under `lockRollups`, before conversations are deleted. A rollup holds their users' ids, metadata and labels, so it goes with them. */
export async function dropRollups(tx: Db, project: Project, ids: string[]): Promise<void> {
  const marked = await tx.$queryRaw<{ hour: number }[]>`
    INSERT INTO rollup_changes (project_id, hour) ${hoursOf(sql`c.id = ANY(${ids}::text[])`)} RETURNING hour`;
  await tx.$executeRaw`
    DELETE FROM rollups WHERE project_id = ${project.id} AND hour = ANY(${marked.map(({ hour }) => `${hour}`)}::text[]::int[])`;
}
