import binomialCdf from "@stdlib/stats-base-dists-binomial-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import { type Interval, tInterval } from "./interval";
import { deviation, isBinary, mean } from "./mean";
import { wilson, Z } from "./proportion";

export const ALPHA = 0.05;
const POWER = normalQuantile(0.8, 0, 1);

/** The runs of one example under the baseline and under the candidate. */
export type Paired = [baseline: number[], candidate: number[]];

export type Difference = {
  /** The candidate's mean less the baseline's. */
  difference: number | null;
  interval: Interval | null;
  p: number | null;
  method: "mcnemar" | "paired_t" | "sign" | null;
  higher: number;
  lower: number;
  /** About how many examples would find a true difference of this size four times in five. */
  needed: number | null;
};

/** Two-sided and exact. On passes and fails it is McNemar's test. */
function signTest(higher: number, lower: number): number {
  return higher + lower === 0 ? 1 : Math.min(1, 2 * binomialCdf(Math.min(higher, lower), higher + lower, 0.5));
}

/** Newcombe (1998), "Improved confidence intervals for the difference between binomial proportions based on paired data", method 10. */
function newcombe(both: number, candidateOnly: number, baselineOnly: number, neither: number): Interval {
  const count = both + candidateOnly + baselineOnly + neither;
  const [candidate, baseline] = [both + candidateOnly, both + baselineOnly];
  const cross = both * neither - candidateOnly * baselineOnly;
  const scale = Math.sqrt(candidate * (count - candidate) * baseline * (count - baseline));
  const phi = scale === 0 ? 0 : (cross > 0 ? Math.max(0, cross - count / 2) : cross) / scale;
  const reach = (a: number, b: number): number => Math.sqrt(a ** 2 - 2 * phi * a * b + b ** 2);
  const [c, b] = [wilson(candidate, count), wilson(baseline, count)];
  const [pc, pb] = [candidate / count, baseline / count];
  return { low: pc - pb - reach(pc - c.low, b.high - pb), high: pc - pb + reach(c.high - pc, pb - b.low) };
}

export function comparePaired(examples: Paired[]): Difference {
  const means = examples.map((pair) => pair.map(mean) as [number, number]);
  const differences = means.map(([a, b]) => (Math.abs(b - a) > 1e-12 * Math.abs(a) ? b - a : 0));
  const count = differences.length;
  const [higher, lower] = [differences.filter((d) => d > 0).length, differences.filter((d) => d < 0).length];
  const difference = count === 0 ? null : mean(differences);
  if (difference === null || count < 2)
    return { difference, interval: null, p: null, method: null, higher, lower, needed: null };

  const spread = deviation(differences);
  // Fewer than six examples can never settle it by an exact test.
  const size = Math.max(6, count + 1, Math.ceil((((Z + POWER) * spread) / difference) ** 2));
  const known = {
    difference,
    higher,
    lower,
    needed: Math.abs(difference) < 1e-9 * spread || difference === 0 ? null : size,
  };
  const oneRun = examples.every((pair) => pair.every((runs) => runs.length === 1));
  if (isBinary(means) && (oneRun || spread === 0)) {
    const both = means.filter(([a, b]) => a === 1 && b === 1).length;
    return {
      ...known,
      method: "mcnemar",
      p: signTest(higher, lower),
      interval: newcombe(both, higher, lower, count - both - higher - lower),
    };
  }
  // With no spread, t would be infinite and its interval a point.
  if (spread === 0) return { ...known, method: "sign", p: signTest(higher, lower), interval: null };
  const error = spread / Math.sqrt(count);
  return {
    ...known,
    method: "paired_t",
    p: 2 * tCdf(-Math.abs(difference) / error, count - 1),
    interval: tInterval(difference, error, count),
  };
}

/** Holm (1979). Comparisons that could not be tested take no part. */
export function holm(ps: (number | null)[]): (number | null)[] {
  const sorted = ps.filter((p) => p !== null).sort((a, b) => a - b);
  const steps = sorted.map((p, rank) => p * (sorted.length - rank));
  return ps.map((p) => (p === null ? null : Math.min(1, Math.max(...steps.slice(0, sorted.lastIndexOf(p) + 1)))));
}
