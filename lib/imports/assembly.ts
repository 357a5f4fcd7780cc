import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/db/client";
import { batchesOf } from "@/lib/lists/batches";
import type { Project } from "@/lib/projects/schema";
import { POLL_MS, type Run } from "./run";

/** Waits for the changes that the project has now. Spans that arrive meanwhile do not prolong it. */
export async function awaitAssembly(
  project: Project,
  total: number,
  { signal, progress }: Pick<Run, "signal" | "progress">,
): Promise<void> {
  const [{ last }] = await db().$queryRaw<[{ last: string }]>`
    SELECT coalesce(max(id), 0)::text AS last FROM trace_changes WHERE project_id = ${project.id}`;
  for (;;) {
    const [{ left }] = await db().$queryRaw<[{ left: number }]>`
      SELECT count(DISTINCT trace_id)::int AS left FROM trace_changes
      WHERE project_id = ${project.id} AND id <= ${last}::text::bigint`;
    if (left === 0) return;
    progress({ phase: "assembling", done: Math.max(0, total - left), total });
    await sleep(POLL_MS, undefined, { signal });
  }
}

export async function countConversationsOf(project: Project, traceIds: Iterable<string>): Promise<number> {
  const found = new Set<string>();
  for (const batch of batchesOf(traceIds, 5000, () => 1)) {
    const rows = await db().$queryRaw<{ id: string }[]>`
      SELECT DISTINCT conversation_id AS id FROM traces
      WHERE project_id = ${project.id} AND id = ANY(${batch}::text[]) AND conversation_id IS NOT NULL`;
    for (const { id } of rows) found.add(id);
  }
  return found.size;
}
