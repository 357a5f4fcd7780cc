import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineJob } from "@/lib/jobs/kind";
import { enqueue } from "@/lib/jobs/queue";
import type { Project } from "@/lib/projects/schema";
import { getExperiment } from "../store";
import { evaluateDue } from "./evaluations";
import { runPending } from "./tasks";

const POLL_MS = 250;

async function hasWork(id: string): Promise<boolean> {
  return (
    (await db().run.findFirst({
      where: { experimentId: id, due: { not: null }, experiment: { cancelled: false } },
      select: { id: true },
    })) !== null
  );
}

/** Makes and evaluates runs side by side until none is due. All its state is in their rows, so it can start anywhere. */
export async function workOn(project: Project, id: string, outer: AbortSignal): Promise<void> {
  const stop = new AbortController();
  const signal = AbortSignal.any([outer, stop.signal]);
  // Both loops end together: one that was left alone would wait for ever on work that only the other does.
  let ended = false;
  async function until(round: () => Promise<unknown>): Promise<void> {
    while (!ended && (await hasWork(id))) if (!(await round())) await sleep(POLL_MS, undefined, { signal });
    ended = true;
  }
  const loops = [
    until(async () => runPending(project, await getExperiment(project, id), signal)),
    until(() => evaluateDue(project, id, signal)),
  ];
  await Promise.all(loops.map((loop) => loop.catch((error: unknown) => stop.abort(error))));
  stop.signal.throwIfAborted();
}

export const experimentJob = defineJob({
  kind: "experiment",
  payload: z.object({ project: z.object({ id: z.int(), name: z.string() }), id: z.string() }),
  timeoutMs: 7 * 86_400_000,
  // A model's fault ends a run and not the job, so an attempt is used only when the server or its database fails.
  maxAttempts: 30,
  run: ({ project, id }, { signal }) => workOn(project, id, signal),
});

export async function wake(project: Project, id: string): Promise<void> {
  const job = await enqueue(
    experimentJob,
    { project: { id: project.id, name: project.name }, id },
    { key: `experiment:${id}` },
  );
  await db().experiment.updateMany({ where: { id }, data: { jobId: job.id } });
}

/** Finds work that came as a job was ending, or from late spans. An experiment whose job gave up waits for a person. */
export const wakeExperimentsJob = defineJob({
  kind: "wake-experiments",
  payload: z.object({}),
  timeoutMs: 60_000,
  maxAttempts: 1,
  everyMs: 2000,
  async run() {
    const waiting = await db().$queryRaw<(Project & { experiment: string })[]>`
      SELECT e.id AS experiment, p.id, p.name FROM experiments e JOIN projects p ON p.id = e.project_id
      LEFT JOIN jobs j ON j.id = e.job_id
      WHERE NOT e.cancelled AND coalesce(j.status, 'done') IN ('done', 'cancelled')
        AND EXISTS (SELECT FROM runs WHERE experiment_id = e.id AND due IS NOT NULL)`;
    for (const { experiment, ...project } of waiting) await wake(project, experiment);
  },
});
