import tQuantile from "@stdlib/stats-base-dists-t-quantile";

/** Every interval is 95%. */
export type Interval = { low: number; high: number };

/** Student's t around an estimate whose standard error comes from `count` observations. */
export function tInterval(estimate: number, standardError: number, count: number): Interval {
  const half = tQuantile(0.975, count - 1) * standardError;
  return { low: estimate - half, high: estimate + half };
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
