import { type Interval, sum, tInterval } from "./interval";

/** `value` is null when no label varies. `interval` is null too when the items show no spread to estimate it from. */
export type Coefficient = { value: number | null; interval: Interval | null };

const UNKNOWN: Coefficient = { value: null, interval: null };

/** Fewer items than this give an interval that covers too seldom. */
export const MIN_ITEMS_FOR_INTERVAL = 10;

/**
 * The jackknife over items, on Fisher's z scale so that the interval stays below 1. Chance-corrected agreement is
 * 1 - observed / expected disagreement, and `without` holds that figure with each item left out in turn.
 */
function coefficient(value: number, without: number[]): Coefficient {
  if (!Number.isFinite(value)) return UNKNOWN;
  const count = without.length;
  const mean = sum(without) / count;
  const error = Math.sqrt((sum(without.map((one) => (one - mean) ** 2)) * (count - 1)) / count);
  if (count < MIN_ITEMS_FOR_INTERVAL || !(error > 1e-12) || Math.abs(value) >= 1) return { value, interval: null };
  const { low, high } = tInterval(Math.atanh(value), error / (1 - value ** 2), count);
  return { value, interval: { low: Math.tanh(low), high: Math.tanh(high) } };
}

function tally<Label>(labels: Label[]): Map<Label, number> {
  const counts = new Map<Label, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

/** Cohen (1960): (observed - chance agreement) / (1 - chance agreement), for the two labels of each item. */
export function cohenKappa(pairs: [string, string][]): Coefficient {
  const [first, second] = [tally(pairs.map(([a]) => a)), tally(pairs.map(([, b]) => b))];
  const agreed = pairs.filter(([a, b]) => a === b).length;
  const chance = sum([...first].map(([label, count]) => count * (second.get(label) ?? 0)));
  const kappa = (n: number, same: number, products: number): number => (n * same - products) / (n * n - products);
  const without = pairs.map(([a, b]) => {
    const same = a === b ? 1 : 0;
    return kappa(pairs.length - 1, agreed - same, chance - (second.get(a) ?? 0) - (first.get(b) ?? 0) + same);
  });
  return coefficient(kappa(pairs.length, agreed, chance), without);
}

/** The distance summed over all ordered pairs of values: inside an item, overall, and overall without that item. */
type Distances<Value> = { within(item: Value[]): number; overall: number; without(item: Value[]): number };

/** Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability". An item with one value pairs with nothing. */
function alpha<Value>(all: Value[][], distancesOf: (values: Value[]) => Distances<Value>): Coefficient {
  const items = all.filter((item) => item.length > 1);
  const values = items.flat();
  const distances = distancesOf(values);
  const own = (item: Value[]): number => distances.within(item) / (item.length - 1);
  const observed = sum(items.map(own));
  const of = (n: number, within: number, overall: number): number =>
    overall > 1e-9 ? 1 - ((n - 1) * within) / overall : Number.NaN;
  const without = items.map((item) => of(values.length - item.length, observed - own(item), distances.without(item)));
  return coefficient(of(values.length, observed, distances.overall), without);
}

/** Each item is the labels that it was given. Any two different labels are equally far apart. */
export function nominalAlpha(items: string[][]): Coefficient {
  const squares = (counts: Map<string, number>): number => sum([...counts.values()].map((count) => count ** 2));
  return alpha(items, (values) => {
    const counts = tally(values);
    const total = squares(counts);
    const lost = ([label, count]: [string, number]): number => count * (2 * (counts.get(label) ?? 0) - count);
    return {
      within: (item) => item.length ** 2 - squares(tally(item)),
      overall: values.length ** 2 - total,
      without: (item) => (values.length - item.length) ** 2 - total + sum([...tally(item)].map(lost)),
    };
  });
}

/** For a scale, where the distance is the squared difference: 4 against 5 counts less than 1 against 5. */
export function intervalAlpha(items: number[][]): Coefficient {
  const moments = (values: number[]): [number, number] => [sum(values), sum(values.map((value) => value ** 2))];
  const spread = (n: number, total: number, squares: number): number => 2 * (n * squares - total ** 2);
  return alpha(items, (values) => {
    const [total, squares] = moments(values);
    return {
      within: (item) => spread(item.length, ...moments(item)),
      overall: spread(values.length, total, squares),
      without(item) {
        const [own, ownSquares] = moments(item);
        return spread(values.length - item.length, total - own, squares - ownSquares);
      },
    };
  });
}
