import { clean } from "@/lib/text/clean";
import type { Cell } from "../cell";
import type { Measure } from "../schema";
import type { ScoreCounts } from "../score-counts";
import { unpack } from "./packed";

/** Where in an hour's rollup something is: the row, and the fields of its body. A missing field has nothing to count. */
export type Shelf<Held = unknown> = {
  part: string;
  fields: string[];
  /** Of a sheet's column: it depends on scores, which the asker may not be allowed to see. */
  scored?: boolean;
  read(texts: string[]): Held;
};

/** The part that every rolled-up hour has. */
export const WHOLE = "sums";
/** That part's field `edition`. An hour gets a new stamp each time that it is rolled up. `sizes` are of its sheet's parts. */
export type Edition = [stamp: string, rows: number, sizes: number[]];
/** In this split a conversation's key is the list of its failure modes, as JSON. Those without any are left out. */
export const BY_MODES = "failure_mode";
export const SCORES_IN_USE: Shelf<ScoreCounts[]> = {
  part: WHOLE,
  fields: ["scores"],
  read: ([text]) => JSON.parse(text || "[]"),
};

/** Measures with the same sums as another. */
const SAME: Partial<Record<Measure, Measure>> = {
  error_rate: "errors",
  latency_p95: "latency_p50",
  tool_latency_p95: "tool_latency_p50",
};
export const isStored = (measure: Measure): boolean => !(measure in SAME);

/** What a measure is stored under. */
export function fieldOf(measure: Measure, score?: string): { field: string; scored: boolean } {
  const stored = SAME[measure] ?? measure;
  if (score !== undefined) return { field: `${stored} ${clean(score)}`, scored: true };
  return { field: stored, scored: stored === "review_coverage" || stored === "failure_modes" };
}

/** Samples have rows of their own, so that reading a sum never loads them. */
export function cellShelf(measure: Measure, split?: string, score?: string): Shelf<Cell[]> {
  const { field } = fieldOf(measure, score);
  const part = field === "latency_p50" ? field : WHOLE;
  return { part: split === undefined ? part : `${part} by ${clean(split)}`, fields: [field], read: readCells };
}

/** A cell as JSON, in which an infinite sum becomes null. */
export type StoredCell = [
  key: string | null,
  seen: number,
  opened: number,
  count: number,
  unknown: number,
  uneven: number,
  sum: number | null,
  squares: number | null,
  samples?: string,
];

/** Their slot is for the query to say. */
function readCells([text]: string[]): Cell[] {
  const stored: StoredCell[] = JSON.parse(text || "[]");
  return stored.map(([key, seen, opened, count, unknown, uneven, sum, squares, samples]) => ({
    key,
    slot: 0,
    seen,
    opened,
    count,
    unknown,
    uneven,
    sum: sum ?? Number.POSITIVE_INFINITY,
    squares: squares ?? Number.POSITIVE_INFINITY,
    samples: samples ? [unpack(samples, Float64Array)] : [],
  }));
}
