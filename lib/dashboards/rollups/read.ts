import type { Filter } from "@/lib/conversations/filter";
import { matching } from "@/lib/conversations/queries/where";
import { type Db, Prisma, snapshot } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { HOUR_MS } from "@/lib/time/calendar";
import type { Period } from "../schema";
import type { Adder } from "../sheets/add-up";
import { STARTED } from "../sheets/columns";
import { isInOneSlot, type Sheet, sift } from "../sheets/sheet";
import { type Sieve, sieveOf } from "../sheets/sieve";
import { type Hour, hoursIn } from "./hours";
import { load, type Stamped } from "./load";
import type { Shelf } from "./shelves";

const { sql } = Prisma;

/** With more stretches than this left to scan, one scan of the whole range is quicker. */
const MAX_GAPS = 800;
/** A query holds its sheets in memory, so beyond this many conversations the database does the work. */
export const MOST_SIFTED = 250_000;

/** Three ways to the same results, from the quickest to the one that always works. */
export type Reading<Held, Result> = {
  filter: Filter & Period;
  /** Where each slot from 1 on starts. */
  edges: string[];
  /** For a whole hour without a filter. */
  rolled: { shelf: Shelf<Held>; take(held: Held, slot: number): Result[] } | undefined;
  adder: Adder<Result>;
  /** `where` is the condition on `conversations c` for what is left, and `found` what the other two gave. */
  scan(tx: Db, where: Prisma.Sql, found: Result[]): Promise<Result[]>;
};

type Current = Hour & Stamped;

/** Those of the hours that have all these shelves. */
async function loadSheets(tx: Db, project: Project, shelves: Shelf[], hours: Current[]): Promise<Map<Hour, Sheet>> {
  if (hours.reduce((all, { rows }) => all + rows, 0) > MOST_SIFTED) return new Map();
  const loaded = new Map<Shelf, unknown[]>();
  for (const shelf of shelves) loaded.set(shelf, await load(tx, project, shelf, hours));
  const [sheets, columns] = [new Map<Hour, Sheet>(), [...loaded.values()]];
  for (const [index, hour] of hours.entries()) {
    if (columns.some((column) => column[index] === undefined)) continue;
    const of = <Held>(shelf: Shelf<Held>): Held => loaded.get(shelf)?.[index] as Held;
    sheets.set(hour, { slots: new Int16Array(hour.rows), of });
  }
  return sheets;
}

/** The stretches of time between the hours that are answered. */
function gapsIn(hours: Hour[], answered: Set<Hour>): [number, number][] {
  const gaps: [number, number][] = [];
  let gap: [number, number] | undefined;
  for (const one of hours) {
    if (answered.has(one)) {
      gap = undefined;
      continue;
    }
    if (!gap) {
      gap = [Math.max(one.hour * HOUR_MS, one.from), 0];
      gaps.push(gap);
    }
    gap[1] = Math.min((one.hour + 1) * HOUR_MS, one.ends.at(-1) as number);
  }
  return gaps;
}

function within(project: Project, { from: _from, to: _to, ...filter }: Filter, gaps: [number, number][]): Prisma.Sql {
  const at = (ms: number): Prisma.Sql => sql`${new Date(ms).toISOString()}::timestamptz`;
  const stretches = gaps.map(([start, end]) => sql`c.started_at >= ${at(start)} AND c.started_at < ${at(end)}`);
  return sql`${matching(project, filter)} AND (${Prisma.join(stretches, " OR ")})`;
}

/** Undefined where a scan of the whole range is the better way, or the only one. */
async function readStored<Held, Result>(
  tx: Db,
  project: Project,
  { filter, edges, rolled, adder, scan }: Reading<Held, Result>,
  sieve: Sieve,
): Promise<Result[] | undefined> {
  const shelves = [...adder.shelves, ...sieve.flat().map(({ column }) => column)];
  const scored = shelves.some((shelf) => shelf.scored);
  if (scored && project.standing === "reviewer") return undefined;
  const hours = await hoursIn(tx, project, { filter, edges, scored });
  const current = hours.filter((hour): hour is Current => hour.stamp !== undefined);

  const [answered, summed] = [new Set<Hour>(), [] as Result[][]];
  if (rolled && sieve.length === 0) {
    const whole = current.filter(isInOneSlot);
    for (const [index, held] of (await load(tx, project, rolled.shelf, whole)).entries()) {
      if (held === undefined) continue;
      answered.add(whole[index] as Hour);
      summed.push(rolled.take(held, (whole[index] as Hour).slot));
    }
  }
  const rest = current.filter((hour) => !answered.has(hour));
  const sheets = await loadSheets(tx, project, rest.every(isInOneSlot) ? shelves : [...shelves, STARTED], rest);
  const gaps = gapsIn(hours, new Set([...answered, ...sheets.keys()]));
  if (gaps.length > MAX_GAPS) return undefined;
  const found = summed.flat().concat(adder.addUp([...sheets].map(([hour, sheet]) => sift(sheet, hour, sieve))));
  return gaps.length === 0 ? found : found.concat(await scan(tx, within(project, filter, gaps), found));
}

/**
 * Reads each hour of a range from its sums, or else from its sheet, or else from its conversations. All three see one
 * snapshot, so a conversation that moves meanwhile counts once.
 */
export function readRange<Held, Result>(project: Project, reading: Reading<Held, Result>): Promise<Result[]> {
  const sieve = sieveOf(reading.filter);
  return snapshot(
    async (tx) =>
      (sieve && (await readStored(tx, project, reading, sieve))) ??
      reading.scan(tx, matching(project, reading.filter), []),
  );
}
