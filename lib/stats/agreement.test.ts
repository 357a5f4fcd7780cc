import fc from "fast-check";
import { expect, test } from "vitest";
import { cohenKappa, intervalAlpha, nominalAlpha } from "./agreement";
import { random, times } from "./random";

const pairs = (...cells) => cells.flatMap(([a, b, count]) => times(count, () => [a, b]));

test("kappa is 0.4 for the reference table", () => {
  const kappa = cohenKappa(pairs(["yes", "yes", 20], ["yes", "no", 5], ["no", "yes", 10], ["no", "no", 15]));
  expect(kappa.value).toBeCloseTo(0.4, 12);
  // Fleiss, Cohen and Everitt's large-sample standard error is 0.127 here.
  expect(kappa.interval.low).toBeCloseTo(0.11, 1);
  expect(kappa.interval.high).toBeCloseTo(0.62, 1);
});

/** Krippendorff's definition, pair by pair. */
function alphaByDefinition(all, distance) {
  const items = all.filter((item) => item.length > 1);
  const total = (values) => values.flatMap((a) => values.map((b) => distance(a, b))).reduce((x, y) => x + y, 0);
  const n = items.flat().length;
  const observed = items.reduce((sum, item) => sum + total(item) / (item.length - 1), 0) / n;
  const expected = total(items.flat()) / (n * (n - 1));
  return expected > 0 ? expect.closeTo(1 - observed / expected, 9) : null;
}

test("alpha equals its definition for any ratings with gaps", () => {
  const ratings = fc.array(fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 5 }), { maxLength: 15 });
  fc.assert(
    fc.property(ratings, (items) => {
      expect(nominalAlpha(items.map((item) => item.map(String))).value).toEqual(
        alphaByDefinition(items, (a, b) => Number(a !== b)),
      );
      expect(intervalAlpha(items).value).toEqual(alphaByDefinition(items, (a, b) => (a - b) ** 2));
    }),
    { seed: 4, numRuns: 300 },
  );
});

test("what cannot be known is null", () => {
  const unknown = { value: null, interval: null };
  expect(cohenKappa([])).toEqual(unknown);
  expect(cohenKappa(pairs(["yes", "yes", 30]))).toEqual(unknown);
  expect(nominalAlpha([["a"], ["b"]])).toEqual(unknown);
  expect(nominalAlpha(pairs(["a", "a", 30]))).toEqual(unknown);
  expect(cohenKappa(pairs(["a", "a", 9], ["b", "b", 9]))).toEqual({ value: 1, interval: null });
  expect(cohenKappa(pairs(["a", "a", 2], ["b", "b", 2], ["a", "b", 1])).interval).toBeNull();
});

// A rater reports the item's true label with probability `skill`, and else draws one by the same shares.
// Kappa and alpha are then skill squared.
test.each([
  [20, 0.7, 0.5],
  [50, 0.8, 0.7],
  [200, 0.6, 0.85],
])("intervals over %i items cover the true agreement about 95%% of the time", (count, skill, share) => {
  const r = random(7, count);
  const label = () => (r.chance(share) ? 1 : 0);
  const item = (raters) => {
    const truth = label();
    return times(raters, () => (r.chance(skill) ? truth : label()));
  };
  const measures = [
    () => cohenKappa(times(count, () => item(2).map(String))),
    () => nominalAlpha(times(count, () => item(r.int(2, 4)).map(String))),
    () => intervalAlpha(times(count, () => item(3))),
  ];
  for (const measure of measures) {
    const intervals = times(1000, measure).flatMap(({ interval }) => interval ?? []);
    const covered =
      intervals.filter(({ low, high }) => low <= skill ** 2 && skill ** 2 <= high).length / intervals.length;
    expect(covered).toBeGreaterThan(0.925);
    expect(covered).toBeLessThan(0.985);
  }
});
