import { z } from "zod";
import { warn } from "@/lib/config/log";
import { settings } from "@/lib/config/settings";
import { matching } from "@/lib/conversations/queries/where";
import { db } from "@/lib/db/client";
import { defineJob } from "@/lib/jobs/kind";
import type { Project } from "@/lib/projects/schema";
import { WATCHED_HOURS } from "@/lib/review/continuous";
import { lotOf } from "@/lib/review/fills";
import type { Sampling } from "@/lib/scores/schema";
import { enqueueEvaluation } from "./job";
import { liveFilter } from "./selection";

type Online = Project & { evaluation: string; sampling: string };

/** A conversation is taken once it is idle, and again when it has changed since it was read. */
async function takeNew({ evaluation: id, sampling, ...project }: Online, idleSeconds: number): Promise<void> {
  const { query, rate = 1, seed = 0 }: Sampling = JSON.parse(sampling);
  await db().$executeRaw`
    INSERT INTO evaluation_items (evaluation_id, conversation_id)
    SELECT e.id, c.id FROM evaluations e, conversations c
    WHERE e.id = ${id} AND ${matching(project, liveFilter(query))} AND c.created_at >= e.created_at
      AND c.updated_at >= e.swept_at - make_interval(hours => ${WATCHED_HOURS}::int, secs => ${idleSeconds}::int)
      AND c.updated_at <= clock_timestamp() - make_interval(secs => ${idleSeconds}::int)
      AND ${lotOf(seed)} < ${rate}::float8
      AND NOT EXISTS (SELECT FROM evaluation_items i WHERE i.evaluation_id = e.id AND i.conversation_id = c.id
        AND (i.state = 'pending' OR i.read_at >= c.updated_at))
    ON CONFLICT (evaluation_id, conversation_id) DO UPDATE SET state = 'pending'`;
  await db().$executeRaw`UPDATE evaluations SET swept_at = now() WHERE id = ${id}`;
}

/** A past selection is among these only if its server stopped before its job was queued, or a retry met a job's end. */
async function enqueueWaiting(): Promise<void> {
  const waiting = await db().$queryRaw<{ id: string }[]>`
    SELECT e.id FROM evaluations e LEFT JOIN jobs j ON j.id = e.job_id
    WHERE NOT e.cancelled AND (e.version IS NULL OR e.job_id IS NULL OR j.status = 'done')
      AND EXISTS (SELECT FROM evaluation_items WHERE evaluation_id = e.id AND state = 'pending')`;
  for (const { id } of waiting) await enqueueEvaluation(id);
}

export async function sweepEvaluations(idleSeconds: number): Promise<void> {
  const watching = await db().$queryRaw<Online[]>`
    SELECT e.id AS evaluation, e.sampling, p.id, p.name FROM evaluations e JOIN projects p ON p.id = e.project_id
    WHERE e.version IS NULL AND NOT e.cancelled`;
  for (const online of watching) {
    await takeNew(online, idleSeconds).catch((error: unknown) =>
      warn(`cannot look for conversations to evaluate in ${online.name}`, error),
    );
  }
  await enqueueWaiting();
}

export const onlineEvaluationJob = defineJob({
  kind: "sweep-evaluations",
  payload: z.object({}),
  timeoutMs: 600_000,
  maxAttempts: 1,
  everyMs: () => Math.min(30, Math.max(1, settings().idleSeconds / 2)) * 1000,
  run: () => sweepEvaluations(settings().idleSeconds),
});
