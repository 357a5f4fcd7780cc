import { z } from "zod";
import { warn } from "@/lib/config/log";
import { settings } from "@/lib/config/settings";
import { filterOfQuery } from "@/lib/conversations/queries/from-query";
import { matching } from "@/lib/conversations/queries/where";
import { db, Prisma } from "@/lib/db/client";
import { defineJob } from "@/lib/jobs/kind";
import type { Project } from "@/lib/projects/schema";
import { changeScores } from "@/lib/scores/lock";
import type { Sampling } from "@/lib/scores/schema";
import { addItems, lotOf } from "./fills";

/** A conversation can come to match for this long after it arrives: it may go on, or get a customer's thumbs down. */
export const WATCHED_HOURS = 24;

function sweep(project: Project, id: string, idleSeconds: number): Promise<void> {
  return changeScores(project, async (tx) => {
    const fill = await tx.queueFill.findUnique({ where: { id } });
    if (!fill?.sweptAt) return;
    const { query, rate = 1, seed = 0 }: Sampling = JSON.parse(fill.sampling);
    const watchedFrom = fill.sweptAt.getTime() - (WATCHED_HOURS * 3600 + idleSeconds) * 1000;
    const since = new Date(Math.max(fill.createdAt.getTime(), watchedFrom)).toISOString();
    await addItems(
      tx,
      fill,
      Prisma.sql`SELECT c.id FROM conversations c WHERE ${matching(project, filterOfQuery(query))}
        AND c.created_at >= ${since}::text::timestamptz AND ${lotOf(seed)} < ${rate}::float8
        AND c.updated_at <= clock_timestamp() - make_interval(secs => ${idleSeconds}::int)
        ORDER BY c.created_at, c.id`,
    );
    await tx.$executeRaw`UPDATE queue_fills SET swept_at = now() WHERE id = ${id}`;
  });
}

/** Takes conversations only once they are idle, so that nobody judges half of one. */
export async function sweepFills(idleSeconds: number): Promise<void> {
  const fills = await db().$queryRaw<(Project & { fill: string })[]>`
    SELECT f.id AS fill, p.id, p.name FROM queue_fills f JOIN queues q ON q.id = f.queue_id
    JOIN projects p ON p.id = q.project_id WHERE f.swept_at IS NOT NULL AND NOT q.closed`;
  for (const { fill, ...project } of fills) {
    await sweep(project, fill, idleSeconds).catch((error: unknown) =>
      warn(`cannot fill a queue of ${project.name}`, error),
    );
  }
}

export const continuousFillJob = defineJob({
  kind: "fill-queues",
  payload: z.object({}),
  timeoutMs: 600_000,
  maxAttempts: 1,
  everyMs: () => Math.min(30, Math.max(1, settings().idleSeconds / 2)) * 1000,
  run: () => sweepFills(settings().idleSeconds),
});
