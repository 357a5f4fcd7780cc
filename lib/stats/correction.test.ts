import { expect, test } from "vitest";
import { beatsChance, correctedRate } from "./correction";
import { random, times } from "./random";

const share = (hits, count) => ({ hits, count });

test("p 0.4 of 1,000 with TPR 0.9 and TNR 0.7 of 200 each corrects to 0.1667", () => {
  const { rate, interval } = correctedRate(share(400, 1000), share(180, 200), share(140, 200));
  expect(rate).toBeCloseTo(0.1667, 4);
  const width = ({ low, high }) => high - low;
  expect(width(correctedRate(share(40_000, 100_000), share(180, 200), share(140, 200)).interval)).toBeLessThan(
    width(interval),
  );
  expect(width(correctedRate(share(400, 1000), share(18_000, 20_000), share(14_000, 20_000)).interval)).toBeLessThan(
    width(interval) / 1.5,
  );
});

test("it is clipped, and stays inside its interval", () => {
  expect(correctedRate(share(100, 1000), share(180, 200), share(140, 200))).toMatchObject({
    rate: 0,
    interval: { low: 0 },
  });
  expect(correctedRate(share(99, 100), share(18, 20), share(14, 20))).toMatchObject({ rate: 1, interval: { high: 1 } });
});

/** People label either other items than those scored, or the first of the same. */
function study(r, { truth, tpr, tnr, scored, labelled, same }) {
  const item = () => (r.chance(truth) ? [true, r.chance(tpr)] : [false, !r.chance(tnr)]);
  const all = times(scored, item);
  const labels = same ? all.slice(0, labelled) : times(labelled, item);
  const agreeing = (side) => {
    const own = labels.filter(([human]) => human === side);
    return share(own.filter(([, judge]) => judge === side).length, own.length);
  };
  return [share(all.filter(([, judge]) => judge).length, scored), agreeing(true), agreeing(false)];
}

test.each([
  { truth: 0.1667, tpr: 0.9, tnr: 0.7, scored: 1000, labelled: 400, same: false },
  { truth: 0.7, tpr: 0.9, tnr: 0.8, scored: 300, labelled: 80, same: false },
  { truth: 0.5, tpr: 0.95, tnr: 0.95, scored: 50, labelled: 300, same: false },
  { truth: 0.8, tpr: 0.85, tnr: 0.85, scored: 1000, labelled: 100, same: true },
  { truth: 0.85, tpr: 1, tnr: 0.2, scored: 300, labelled: 75, same: false },
])("its interval covers the true rate about 95% of the time: %j", (world) => {
  const r = random(7, 0);
  const shown = times(1500, () => study(r, world)).filter(([, tpr, tnr]) => beatsChance(tpr, tnr));
  const covered = shown
    .map((one) => correctedRate(...one).interval)
    .filter(({ low, high }) => low <= world.truth && world.truth <= high);
  expect(shown.length).toBeGreaterThan(1000);
  expect(covered.length / shown.length).toBeGreaterThan(0.935);
  expect(covered.length / shown.length).toBeLessThan(0.98);
});

test("a judge that guesses is seldom taken to beat chance", () => {
  const r = random(7, 1);
  const guesses = times(1500, () => study(r, { truth: 0.6, tpr: 0.7, tnr: 0.3, scored: 1, labelled: 100 }));
  expect(guesses.filter(([, tpr, tnr]) => beatsChance(tpr, tnr)).length / guesses.length).toBeLessThan(0.05);
});
