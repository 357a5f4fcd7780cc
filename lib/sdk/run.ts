import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { warn } from "@/lib/config/log";
import { mapAtOnce } from "@/lib/lists/at-once";
import { compareWith, findBaseline } from "./baseline";
import { createClient } from "./client";
import type { ExperimentDefinition, ExperimentResult, Task } from "./definition";
import type { ToolmarkError } from "./error";
import { failuresOf } from "./failures";
import { Api, path } from "./http";
import { perform, type Result } from "./perform";
import { type Plan, planOf } from "./plan";
import type { Experiment, JsonObject, Run } from "./records";
import { flushSpans } from "./tracing";

const POLL_MS = 500;

/** A result that the server will not take fails its own run, and not the others. */
async function report(api: Api, route: string, result: Result): Promise<Result> {
  try {
    await api.send("PUT", route, result);
    return result;
  } catch (error) {
    const { status, message } = error as ToolmarkError;
    if (status !== 400 && status !== 413) throw error;
    const refusal = { error: `Toolmark refused the result: ${message}` };
    await api.send("PUT", route, refusal);
    return refusal;
  }
}

async function performAll(api: Api, made: Experiment, plan: Plan, given: ExperimentDefinition): Promise<Experiment> {
  const route = path`/experiments/${made.id}`;
  const stop = AbortSignal.any(given.signal ? [given.signal] : []);
  setMaxListeners(0, stop);
  const counts = { ...made.runs };
  let warned = false;
  given.onProgress?.({ ...counts });
  // The server tidies a name's spaces, and keeps the order.
  const functions = [...plan.tasks.values()];
  const tasks = new Map(made.variants.map(({ name }, index) => [name, functions[index] as Task]));
  // All are listed first, since each report shifts the pages of those that are pending.
  await mapAtOnce(await api.all<Run>(`${route}/runs`, { status: "pending" }), plan.concurrency, async (run) => {
    const result = await perform(run, { ...plan, tasks }, stop);
    stop.throwIfAborted();
    await flushSpans().catch((error: unknown) => {
      if (!warned) warn("cannot send the spans of a run", [error].flat()[0]);
      warned = true;
    });
    const { error } = await report(api, route + path`/runs/${run.id}`, result);
    counts[error ? "failed" : "done"]++;
    counts.pending--;
    if (!error && plan.stored.length > 0) counts.evaluating++;
    given.onProgress?.({ ...counts });
  });
  for (;;) {
    const experiment = await api.get<Experiment>(route);
    given.onProgress?.(experiment.runs);
    if (experiment.status !== "running") return experiment;
    await sleep(POLL_MS);
    stop.throwIfAborted();
  }
}

/**
 * Runs a task on each example of a dataset in this process, and records the results as an experiment. It resolves when
 * every score is in, whether or not it passed. If it is aborted or loses the server, it cancels the experiment.
 */
export async function runExperiment<Input = JsonObject, Output = unknown, Expected = JsonObject>(
  definition: ExperimentDefinition<Input, Output, Expected>,
): Promise<ExperimentResult> {
  const given = definition as unknown as ExperimentDefinition;
  const plan = planOf(given);
  const [api, client] = [new Api(given), createClient(given)];
  const dataset = await client.datasets.get(given.dataset);
  const base = given.baseline === undefined ? undefined : await findBaseline(client, dataset, given.baseline);
  given.signal?.throwIfAborted();
  const made = await api.send<Experiment>("POST", "/experiments", {
    name: given.name,
    dataset_id: dataset.id,
    dataset_version: given.datasetVersion,
    split: given.split,
    variants: [...plan.tasks.keys()].map((name) => ({ type: "external", name })),
    repetitions: given.repetitions,
    evaluators: plan.stored,
    lower_is_better: plan.own.filter(({ direction }) => direction === "lower").map(({ name }) => name),
    meta: given.meta,
  });
  const experiment = await performAll(api, made, plan, given).catch(async (error: unknown) => {
    // The first error says more than a failure to cancel would.
    await Promise.allSettled([api.send("POST", path`/experiments/${made.id}/cancel`, {})]);
    throw error;
  });
  const againstBaseline = base && (await compareWith(client, experiment, base));
  return {
    experiment,
    comparisons: againstBaseline ?? (await client.experiments.compare(made.id)),
    failures: failuresOf(experiment, given, againstBaseline),
    url: api.url + path`/projects/${api.project}/experiments/${made.id}`,
  };
}
