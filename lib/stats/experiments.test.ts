import { expect, test } from "vitest";
import { estimateMean, passK } from "./mean";
import { ALPHA, comparePaired, holm } from "./paired";
import { random, times } from "./random";

const near = (low, high) => ({ low: expect.closeTo(low, 4), high: expect.closeTo(high, 4) });
const passes = (count, of) => times(of, (n) => [Number(n < count)]);
const table = (both, candidateOnly, baselineOnly, neither) =>
  [
    [both, 1, 1],
    [candidateOnly, 0, 1],
    [baselineOnly, 1, 0],
    [neither, 0, 0],
  ].flatMap(([count, a, b]) => times(count, () => [[a], [b]]));

test("a pass rate has Wilson's interval", () => {
  expect(estimateMean(passes(20, 25))).toEqual({ mean: 0.8, interval: near(0.6087, 0.9114) });
  expect(estimateMean(passes(0, 10))).toEqual({ mean: 0, interval: near(0, 0.2775) });
  expect(estimateMean(times(10, () => [0, 0, 0])).interval).toEqual(near(0, 0.2775));
});

test("repetitions are averaged first, and pass^k falls with k", () => {
  // How many of 50 examples passed 0, 1, 2, 3 and 4 of their four runs.
  const examples = [14, 12, 10, 4, 10].flatMap((count, passed) =>
    times(count, () => times(4, (run) => Number(run < passed))),
  );
  expect(estimateMean(examples)).toEqual({ mean: 0.42, interval: near(0.3151, 0.5249) });
  expect(passK(examples.map((runs) => runs.map(Boolean)))).toEqual(
    [0.42, 0.2733, 0.22, 0.2].map((p) => expect.closeTo(p, 4)),
  );
  expect(
    estimateMean([
      [1, 1],
      [1, 1],
      [0, 1],
    ]).interval.high,
  ).toBe(1);
});

test("what cannot be known is null", () => {
  expect(estimateMean([])).toEqual({ mean: null, interval: null });
  expect(estimateMean([[1, 0]])).toEqual({ mean: 0.5, interval: null });
  expect(estimateMean(times(9, () => [0.1])).interval).toBeNull();
  expect(comparePaired([])).toMatchObject({ difference: null, p: null });
  expect(comparePaired([[[0], [1]]])).toMatchObject({ difference: 1, interval: null, p: null });
  expect(
    comparePaired([
      [[0.1], [0.2]],
      [[0.6], [0.7]],
    ]),
  ).toMatchObject({ method: "sign", p: 0.5, interval: null });
  expect(comparePaired(times(5, () => [[0.3], [0.3]]))).toMatchObject({ difference: 0, p: 1, needed: null });
});

test("passes and fails are compared by McNemar's test and Newcombe's interval", () => {
  expect(comparePaired(table(36, 12, 2, 0))).toMatchObject({
    difference: 0.2,
    interval: near(0.0569, 0.3404),
    p: expect.closeTo(0.01294, 5),
    higher: 12,
    lower: 2,
  });
  expect(comparePaired(table(20, 12, 2, 16)).interval).toEqual(near(0.0562, 0.3292));
  expect(comparePaired(table(10, 5, 1, 9))).toMatchObject({ p: expect.closeTo(0.21875, 9), needed: 69 });
});

test("other scores are compared by a paired t test", () => {
  const after = [0.95, 0.6, 0.7, 0.8, 0.9, 0.55, 0.85, 0.6];
  const pairs = [0.9, 0.4, 0.75, 0.6, 0.85, 0.3, 0.7, 0.55].map((before, n) => [[before], [after[n]]]);
  expect(comparePaired(pairs)).toMatchObject({
    difference: expect.closeTo(0.1125, 9),
    interval: near(0.0267, 0.1983),
    p: expect.closeTo(0.01732, 5),
  });
});

test("Holm's adjustment steps down and never reverses the order", () => {
  expect(holm([0.04, null, 0.01, 0.03])).toEqual([0.06, null, 0.03, 0.06]);
  expect(holm([0.02, 0.02, 0.9])).toEqual([0.06, 0.06, 0.9]);
});

test.each([
  ["one run of pass or fail", 1, true],
  ["four runs of pass or fail", 4, true],
  ["a graded score", 2, false],
])("with %s, intervals cover the truth and equal variants are seldom told apart", (_, repetitions, binary) => {
  const r = random(5, repetitions);
  const runs = (ease) => times(repetitions, () => (binary ? Number(r.chance(ease)) : ease + (r.next() - 0.5) / 2));
  const eases = () => times(40, () => 0.2 + 0.6 * r.next());
  const share = (holds) => times(1500, holds).filter(Boolean).length / 1500;
  const covers = ({ interval }, truth) => interval.low <= truth && truth <= interval.high;
  const coverages = [
    share(() => covers(estimateMean(eases().map(runs)), 0.5)),
    share(() => covers(comparePaired(eases().map((ease) => [runs(ease), runs(ease + 0.15)])), 0.15)),
  ];
  for (const coverage of coverages) expect(Math.abs(coverage - 0.95)).toBeLessThan(0.025);
  const anyOfThree = () => {
    const base = eases().map((ease) => [ease, runs(ease)]);
    return holm(times(3, () => comparePaired(base.map(([ease, own]) => [own, runs(ease)])).p)).some((p) => p < ALPHA);
  };
  expect(share(anyOfThree)).toBeLessThan(0.06);
});
