import { parseAsString, useQueryStates } from "nuqs";
import type { Fetched } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import type { Experiment } from "@/lib/experiments/schema";

const PARAMS = {
  score: parseAsString,
  baseline: parseAsString,
  baseline_experiment: parseAsString,
  candidate: parseAsString,
};

export type ViewQuery = Record<keyof typeof PARAMS, string | null>;

/** The score and the variants that are being looked at, under the API's own names. */
export function useView(): [ViewQuery, (patch: Partial<ViewQuery>) => void] {
  const [view, set] = useQueryStates(PARAMS);
  return [view, (patch) => void set(patch)];
}

export function useExperiment(id: string | null): Fetched<Experiment> {
  const url = `${useProject().api}/experiments/${id}`;
  const { data, error, mutate } = useRecord<Experiment>(id && url, {
    ...polling(),
    refreshInterval: (latest: Experiment | undefined) => (latest?.status === "running" ? 1000 : 15_000),
    dedupingInterval: 200,
  });
  return { data, error, mutate };
}

/** Changes whenever a result does, so that what depends on the results can be fetched again. */
export function resultsKey({ runs, variants }: Experiment): string {
  return JSON.stringify([
    runs,
    variants.map(({ scores }) => Object.values(scores).map(({ mean, scored, errors }) => [mean, scored, errors])),
  ]);
}
