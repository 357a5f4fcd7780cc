import { type Interval, sum, tInterval } from "./interval";
import { wilson } from "./proportion";

export function mean(values: number[]): number {
  return sum(values) / values.length;
}

/** With n - 1 in the denominator. What is only rounding error counts as none. */
export function deviation(values: number[]): number {
  const centre = mean(values);
  const spread = Math.sqrt(sum(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
  return spread > 1e-12 * Math.max(1e-3, Math.abs(centre)) ? spread : 0;
}

export function isBinary(examples: number[][]): boolean {
  return examples.every((runs) => runs.every((value) => value === 0 || value === 1));
}

export type Estimate = { mean: number | null; interval: Interval | null };

/**
 * Each example is the values of its runs. Runs of one example are not independent, so they are averaged first and the
 * examples are the sample. There is no interval for one example, nor for a measure that never varies.
 */
export function estimateMean(examples: number[][]): Estimate {
  const means = examples.map(mean);
  const count = means.length;
  if (count < 2) return { mean: means[0] ?? null, interval: null };
  const [centre, spread, binary] = [mean(means), deviation(means), isBinary(examples)];
  if (binary && (spread === 0 || examples.every((runs) => runs.length === 1))) {
    return { mean: centre, interval: wilson(sum(means), count) };
  }
  if (spread === 0) return { mean: centre, interval: null };
  const { low, high } = tInterval(centre, spread / Math.sqrt(count), count);
  return { mean: centre, interval: binary ? { low: Math.max(0, low), high: Math.min(1, high) } : { low, high } };
}

/**
 * pass^k for k from 1: the chance that k runs of an example all pass, C(passes, k) / C(runs, k) (Yao and others,
 * 2024, "tau-bench"). Each is the mean over the examples that have that many runs.
 */
export function passK(examples: boolean[][]): number[] {
  const most = examples.reduce((longest, runs) => Math.max(longest, runs.length), 0);
  const chance = (runs: boolean[], k: number): number => {
    const passes = runs.filter(Boolean).length;
    let product = 1;
    for (let drawn = 0; drawn < k; drawn++) product *= Math.max(0, passes - drawn) / (runs.length - drawn);
    return product;
  };
  return Array.from({ length: most }, (_, index) =>
    mean(examples.filter((runs) => runs.length > index).map((runs) => chance(runs, index + 1))),
  );
}
