import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import type { Interval } from "./interval";

export const Z = normalQuantile(0.975, 0, 1);

/** Wilson (1927). Unlike the normal approximation, it has a width when all pass or all fail. */
export function wilson(passes: number, count: number): Interval {
  const share = passes / count;
  const centre = share + Z ** 2 / (2 * count);
  const half = Z * Math.sqrt((share * (1 - share)) / count + Z ** 2 / (4 * count ** 2));
  const scale = 1 + Z ** 2 / count;
  return { low: passes === 0 ? 0 : (centre - half) / scale, high: passes === count ? 1 : (centre + half) / scale };
}
