import { randomBytes } from "node:crypto";
import type { Db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { idFrom } from "@/lib/text/hash";

export function newTraceId(): string {
  return randomBytes(16).toString("hex");
}

/** A run's conversation has this id before any span arrives, and keeps it when they do. */
export function runConversationId(project: Project, traceId: string): string {
  return idFrom(project.name, "run", traceId);
}

/** From now on these traces are runs' conversations. Any that were assembled already are assembled again. */
export async function citeTraces(tx: Db, project: Project, traceIds: string[]): Promise<void> {
  await tx.$executeRaw`
    WITH cited AS (
      INSERT INTO run_traces (trace_id, project_id) SELECT unnest(${traceIds}::text[]), ${project.id} ON CONFLICT DO NOTHING)
    INSERT INTO trace_changes (trace_id, project_id, span_count, group_key)
    SELECT trace_id, project_id, count(*), trace_id FROM spans
    WHERE trace_id = ANY(${traceIds}::text[]) AND project_id = ${project.id} GROUP BY trace_id, project_id`;
}

export async function citedTraces(tx: Db, project: Project, traceIds: string[]): Promise<Set<string>> {
  const rows = await tx.$queryRaw<{ trace_id: string }[]>`
    SELECT trace_id FROM run_traces WHERE trace_id = ANY(${traceIds}::text[]) AND project_id = ${project.id}`;
  return new Set(rows.map((row) => row.trace_id));
}

/** Spans have changed these runs' conversations, so they are evaluated again once no more come. */
export async function evaluateAgain(tx: Db, conversationIds: string[]): Promise<void> {
  if (conversationIds.length === 0) return;
  await tx.$executeRaw`
    UPDATE runs r SET evaluated = '{}', revision = revision + 1, due = now() + interval '1 second' FROM experiments e
    WHERE r.conversation_id = ANY(${conversationIds}::text[]) AND r.status = 'done'
      AND e.id = r.experiment_id AND e.evaluators <> '[]'`;
}
