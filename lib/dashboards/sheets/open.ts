import type { Db } from "@/lib/db/client";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { sum } from "@/lib/stats/interval";
import type { Current, Hour } from "../rollups/hours";
import { load } from "../rollups/load";
import type { Shelf } from "../rollups/shelves";
import { PART_NAMES, STARTED } from "./columns";
import { isInOneSlot, type Sheet } from "./sheet";
import type { Split } from "./splits";

/** A query holds its sheets in memory and adds them up on the event loop. Beyond these, the database does the work. */
export const MOST_ROWS = 250_000;
export const MOST_BYTES = 40_000_000;
export const MOST_KEYS = 500;

function isTooLarge(hours: Current[], shelves: Shelf[]): boolean {
  const parts = distinct(shelves.map(({ part }) => PART_NAMES.indexOf(part)));
  const bytes = sum(parts.map((part) => sum(hours.map(({ sizes }) => sizes[part] ?? 0))));
  return bytes > MOST_BYTES || sum(hours.map(({ rows }) => rows)) > MOST_ROWS;
}

function hasManyKeys(sheets: Iterable<Sheet>, { column }: Split): boolean {
  const keys = new Set<string>();
  for (const { of } of sheets) {
    for (const value of of(column).values) if (value !== undefined && keys.add(value).size > MOST_KEYS) return true;
  }
  return false;
}

/** The sheets of those hours that have all these shelves, or none at all where a scan is the better way. */
export async function openSheets(
  tx: Db,
  project: Project,
  hours: Current[],
  { shelves, split }: { shelves: Shelf[]; split: Split | undefined },
): Promise<Map<Hour, Sheet>> {
  const sheets = new Map<Hour, Sheet>();
  if (isTooLarge(hours, shelves)) return sheets;
  const loaded = new Map<Shelf, unknown[]>();
  for (const shelf of shelves) loaded.set(shelf, await load(tx, project, shelf, hours));
  const cut = hours.filter((hour) => !isInOneSlot(hour));
  const starts = new Map((await load(tx, project, STARTED, cut)).map((column, index) => [cut[index], column]));
  const columns = [...loaded.values()];
  for (const [index, hour] of hours.entries()) {
    const started = starts.get(hour);
    if (columns.some((column) => column[index] === undefined) || (starts.has(hour) && !started)) continue;
    const of = <Held>(shelf: Shelf<Held>): Held => loaded.get(shelf)?.[index] as Held;
    sheets.set(hour, { slots: new Int16Array(hour.rows), started, of });
  }
  return split && hasManyKeys(sheets.values(), split) ? new Map() : sheets;
}
