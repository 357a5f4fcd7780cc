import type { ExperimentDefinition } from "./definition";
import type { Comparison, Experiment, Variant } from "./records";

type Limits = Pick<ExperimentDefinition, "thresholds" | "maxErrors">;

/** A mean of 0.1, 0.7 and 0.7 comes out just under 0.5. */
const ROUNDING = 1e-12;

const figure = (value: number | null): number => Number(value?.toPrecision(4));

function errorsOf({ runs, scores }: Variant, { maxErrors = 0 }: Limits): string[] {
  const own = Object.entries(scores).filter(([, { errors }]) => errors > Math.max(maxErrors, runs.failed));
  return [
    ...(runs.failed > maxErrors ? [`${runs.failed} of ${runs.total} runs failed`] : []),
    ...own.map(([name, { errors }]) => `errors hide ${name} in ${errors} of ${runs.total} runs`),
  ];
}

function missesOf({ scores }: Experiment, variant: Variant, { thresholds = {} }: Limits): string[] {
  return Object.entries(thresholds).flatMap(([name, threshold]) => {
    const mean = variant.scores[name]?.mean ?? null;
    if (mean === null) return `${name} has a threshold, and no run has that score`;
    const lower = scores.find((score) => score.name === name)?.direction === "lower";
    if ((lower ? mean - threshold : threshold - mean) <= ROUNDING) return [];
    return `${name} is ${figure(mean)}, ${lower ? "above" : "below"} the threshold of ${threshold}`;
  });
}

function regressionsOf(variant: Variant, againstBaseline: Comparison[]): string[] {
  const own = againstBaseline.filter(({ candidate }) => candidate === variant.name);
  if (own.every(({ paired }) => paired === 0)) return ["it shares no scored example with the baseline"];
  return own
    .filter(({ verdict }) => verdict === "worse")
    .map(({ score, difference, adjusted_p_value: p }) => {
      return `${score} is worse than the baseline by ${Math.abs(figure(difference))} (p = ${figure(p)})`;
    });
}

/** Why an experiment does not pass. A check that cannot be made is a failure too. */
export function failuresOf(experiment: Experiment, limits: Limits, againstBaseline?: Comparison[]): string[] {
  const { status, error, variants } = experiment;
  if (status !== "completed") return [`The experiment ended as ${status}${error ? `: ${error}` : ""}`];
  return variants.flatMap((variant) =>
    [
      ...errorsOf(variant, limits),
      ...missesOf(experiment, variant, limits),
      ...(againstBaseline ? regressionsOf(variant, againstBaseline) : []),
    ].map((failure) => (variants.length > 1 ? `${variant.name}: ${failure}` : failure)),
  );
}
