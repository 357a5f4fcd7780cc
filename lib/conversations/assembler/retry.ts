import { z } from "zod";
import { db, transaction } from "@/lib/db/client";
import { defineJob } from "@/lib/jobs/kind";
import { enqueue } from "@/lib/jobs/queue";
import type { Project } from "@/lib/projects/schema";
import { lockProject } from "@/lib/projects/store";
import { assembleTraces } from "./round";

/** A trace that the assembler could not save. As a job it has finite retries, and its error stays on record. */
export const assembleTraceJob = defineJob({
  kind: "assemble-trace",
  payload: z.object({ project: z.object({ id: z.int(), name: z.string() }), traceId: z.string() }),
  timeoutMs: 120_000,
  maxAttempts: 8,
  run: ({ project, traceId }) =>
    transaction(async (tx) => {
      await lockProject(tx, project);
      await assembleTraces(tx, project, [traceId]);
    }),
});

export async function setAside(project: Project, traceId: string): Promise<void> {
  await enqueue(assembleTraceJob, { project, traceId }, { key: `assemble:${project.id}:${traceId}` });
  await db().$executeRaw`DELETE FROM trace_changes WHERE project_id = ${project.id} AND trace_id = ${traceId}`;
}
