import type { Interval } from "./interval";
import { wilson } from "./proportion";

export type Share = { hits: number; count: number };

const rateOf = ({ hits, count }: Share): number => hits / count;
const clip = (rate: number): number => Math.min(1, Math.max(0, rate));

/** Whether TPR + TNR is above 1 by more than its noise: the lower end of Newcombe's interval for two samples. */
export function beatsChance(tpr: Share, tnr: Share): boolean {
  return rateOf(tpr) + rateOf(tnr) - 1 > Math.hypot(spread(tpr).below, spread(tnr).below);
}

/** A share with the distances to the ends of its Wilson interval. */
function spread(share: Share): { rate: number; below: number; above: number } {
  const { low, high } = wilson(share.hits, share.count);
  return { rate: rateOf(share), below: rateOf(share) - low, above: high - rateOf(share) };
}

/** The last rate on the way from `inside` to `end` that `fits`. */
function edge(inside: number, end: number, fits: (rate: number) => boolean): number {
  if (fits(end)) return end;
  let [good, bad] = [inside, end];
  for (let step = 0; step < 40; step++) {
    const middle = (good + bad) / 2;
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/**
 * The true pass rate behind a fallible judge's, by Rogan and Gladen's formula. It needs a judge that `beatsChance`.
 *
 * A true rate t would make the judge pass t * TPR + (1 - t) * (1 - TNR). The interval is every t for which that is
 * within the noise of what it did pass, the three Wilson intervals being combined as in Newcombe's. Inverting the test,
 * as Fieller does for a ratio, stays honest for a weak judge, where an interval around the estimate is far too narrow.
 */
export function correctedRate(observed: Share, tpr: Share, tnr: Share): { rate: number; interval: Interval } {
  const [p, positive, negative] = [spread(observed), spread(tpr), spread(tnr)];
  const skill = positive.rate + negative.rate - 1;
  const rate = clip((p.rate + negative.rate - 1) / skill);
  const low = edge(
    rate,
    0,
    (t) => (rate - t) * skill <= Math.hypot(p.below, t * positive.above, (1 - t) * negative.below),
  );
  const high = edge(
    rate,
    1,
    (t) => (t - rate) * skill <= Math.hypot(p.above, t * positive.below, (1 - t) * negative.above),
  );
  return { rate, interval: { low, high } };
}
