import type { Client } from "./client";
import { ToolmarkError } from "./error";
import type { Comparison, Dataset, Experiment } from "./records";

/** The one with this id, or the newest completed one with this name. */
export async function findBaseline(client: Client, dataset: Dataset, idOrName: string): Promise<Experiment> {
  for await (const one of client.experiments.list({ dataset_id: dataset.id })) {
    if (one.status === "completed" && [one.id, one.name].includes(idOrName)) return one;
  }
  throw new ToolmarkError(`baseline: No completed experiment on ${dataset.name} has the id or name "${idOrName}"`, 404);
}

/** Each variant faces the baseline's variant of the same name, or else its first. */
export async function compareWith(client: Client, experiment: Experiment, base: Experiment): Promise<Comparison[]> {
  const rivalOf = (name: string): string | undefined =>
    (base.variants.find((variant) => variant.name === name) ?? base.variants[0])?.name;
  const comparisons: Comparison[] = [];
  for (const baseline of new Set(experiment.variants.map(({ name }) => rivalOf(name)))) {
    const all = await client.experiments.compare(experiment.id, { baseline, baseline_experiment: base.id });
    comparisons.push(...all.filter(({ candidate }) => rivalOf(candidate) === baseline));
  }
  return comparisons;
}
