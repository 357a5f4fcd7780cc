import type { Filter } from "@/lib/conversations/filter";
import { matching } from "@/lib/conversations/queries/where";
import { type Db, Prisma, snapshot } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { HOUR_MS } from "@/lib/time/calendar";
import type { Period } from "../schema";
import type { Adder } from "../sheets/add-up";
import { openSheets } from "../sheets/open";
import { isInOneSlot, sift } from "../sheets/sheet";
import { type Sieve, sieveOf } from "../sheets/sieve";
import { type Current, type Hour, hoursIn } from "./hours";
import { load } from "./load";
import type { Shelf } from "./shelves";

const { sql } = Prisma;

/** With more stretches than this left to scan, one scan of the whole range is quicker. */
const MAX_GAPS = 800;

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
  const { split } = adder;
  const shelves = [...adder.shelves, ...(split ? [split.column] : []), ...sieve.flat().map(({ column }) => column)];
  // This guards the sums too: whichever of them depend on scores, the adder reads a column that does.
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
  const sheets = await openSheets(tx, project, rest, { shelves, split });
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
