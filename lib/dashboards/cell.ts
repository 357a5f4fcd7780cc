import { joinLists } from "@/lib/lists/group";
import { tInterval } from "@/lib/stats/interval";
import type { Estimate } from "@/lib/stats/mean";
import { wilson } from "@/lib/stats/proportion";
import { quantile, type Runs } from "@/lib/stats/quantile";
import type { Recipe } from "./recipes";
import type { Figure } from "./schema";

/** All that a figure needs to know of some conversations. The cells of different conversations add up. */
export type Sums = {
  seen: number;
  /** The conversations that a click opens. */
  opened: number;
  count: number;
  unknown: number;
  sum: number;
  squares: number;
  /** Values other than 0 and 1. */
  uneven: number;
};

/** Slot 0 is the previous period, and the buckets follow. */
export type Cell = Sums & { key: string | null; slot: number; samples: Runs };

/** A number is a quantile. */
export type Statistic = "sum" | "rate" | "mean" | number;

export function emptyCell(key: string | null = null, slot = 0): Cell {
  return { key, slot, seen: 0, opened: 0, count: 0, unknown: 0, sum: 0, squares: 0, uneven: 0, samples: [] };
}

function addSums(to: Sums, more: Sums): void {
  to.seen += more.seen;
  to.opened += more.opened;
  to.count += more.count;
  to.unknown += more.unknown;
  to.sum += more.sum;
  to.squares += more.squares;
  to.uneven += more.uneven;
}

/** What `scan` does in SQL, for one conversation. */
export function addValue(to: Sums, { opens, scores }: Recipe, value: number | null, unknown: boolean): void {
  const number = value ?? 0;
  to.seen++;
  if (!opens || (opens.when === "known" ? value !== null : number > 0)) to.opened++;
  if (value !== null) to.count++;
  if (unknown) to.unknown++;
  to.sum += number;
  if (!scores) return;
  const size = Math.abs(number);
  to.squares += size > 1e140 ? Number.POSITIVE_INFINITY : size > 1e-140 ? size * size : 0;
  if (number !== 0 && number !== 1) to.uneven++;
}

/** As `estimateMean` does it, from sums. */
function meanOf({ count, sum, squares, uneven }: Sums, isRate: boolean): Estimate {
  const mean = sum / count;
  if (uneven === 0 && (isRate || count > 1)) return { mean, interval: wilson(sum, count) };
  const variance = (squares - sum * mean) / (count - 1);
  if (!(variance > 1e-12 * mean ** 2 && Number.isFinite(variance))) {
    return { mean, interval: isRate ? wilson(sum, count) : null };
  }
  const { low, high } = tInterval(mean, Math.sqrt(variance / count), count);
  return { mean, interval: isRate ? { low: Math.max(0, low), high: Math.min(1, high) } : { low, high } };
}

function estimate(cells: Cell[], sums: Sums, statistic: Statistic): Estimate {
  if (sums.count === 0) return { mean: null, interval: null };
  if (statistic === "sum") return { mean: sums.sum, interval: null };
  if (typeof statistic === "string") return meanOf(sums, statistic === "rate");
  const runs = joinLists(cells, ({ samples }) => samples);
  const { value, interval } = quantile(runs, statistic);
  return { mean: value, interval };
}

export function figureOf(cells: Cell[], statistic: Statistic, filter: string): Figure {
  const sums = emptyCell();
  for (const cell of cells) addSums(sums, cell);
  const { mean, interval } = estimate(cells, sums, statistic);
  return {
    value: mean,
    count: sums.count,
    unknown: sums.unknown,
    ci_low: interval?.low ?? null,
    ci_high: interval?.high ?? null,
    conversations: sums.opened,
    filter,
  };
}

export function current(cells: Cell[]): Cell[] {
  return cells.filter(({ slot }) => slot > 0);
}

/** The cells' keys, by their weight in the current period, the largest first. */
export function rankKeys(cells: Cell[], statistic: Statistic): string[] {
  const weights = new Map<string, number>();
  for (const { key, slot, sum, count } of cells) {
    if (key !== null) weights.set(key, (weights.get(key) ?? 0) + (slot === 0 ? 0 : statistic === "sum" ? sum : count));
  }
  // Ties go by their bytes, as in a scan.
  return [...weights]
    .map(([key, weight]) => ({ key, weight, bytes: Buffer.from(key) }))
    .sort((a, b) => b.weight - a.weight || Buffer.compare(a.bytes, b.bytes))
    .map(({ key }) => key);
}
