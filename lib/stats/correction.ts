import type { Interval } from "./interval";
import { wilson, Z } from "./proportion";

export type Share = { hits: number; count: number };

const rateOf = ({ hits, count }: Share): number => hits / count;
const clip = (rate: number): number => Math.min(1, Math.max(0, rate));

/** Whether TPR + TNR is above 1 by more than its noise: the lower end of Newcombe's interval for two samples. */
export function beatsChance(tpr: Share, tnr: Share): boolean {
  const [a = 0, b = 0] = [tpr, tnr].map((share) => rateOf(share) - wilson(share.hits, share.count).low);
  return rateOf(tpr) + rateOf(tnr) - 1 > Math.hypot(a, b);
}

function shrunk({ hits, count }: Share, added: number): { rate: number; variance: number } {
  const rate = (hits + added / 2) / (count + added);
  return { rate, variance: (rate * (1 - rate)) / (count + added) };
}

/**
 * The true pass rate behind a fallible judge's, by Rogan and Gladen (1978). The interval is the adjusted Wald interval
 * of Lang and Reiczigel (2014), which has the noise of all three shares. It needs a judge that `beatsChance`.
 */
export function correctedRate(observed: Share, tpr: Share, tnr: Share): { rate: number; interval: Interval } {
  const correct = (p: number, positive: number, negative: number): number =>
    (p + negative - 1) / (positive + negative - 1);
  const rate = clip(correct(rateOf(observed), rateOf(tpr), rateOf(tnr)));
  const [p, positive, negative] = [shrunk(observed, Z ** 2), shrunk(tpr, 2), shrunk(tnr, 2)];
  const centre = correct(p.rate, positive.rate, negative.rate);
  const variance = p.variance + centre ** 2 * positive.variance + (1 - centre) ** 2 * negative.variance;
  const half = (Z * Math.sqrt(variance)) / (positive.rate + negative.rate - 1);
  const shifted = centre + 2 * Z ** 2 * (centre * positive.variance - (1 - centre) * negative.variance);
  return { rate, interval: { low: Math.min(rate, clip(shifted - half)), high: Math.max(rate, clip(shifted + half)) } };
}
