import { LRUCache } from "lru-cache";
import { shared } from "@/lib/config/shared";
import { type Db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { HOUR_MS } from "@/lib/time/calendar";
import type { Shelf } from "./shelves";

const { sql } = Prisma;

const KEPT_BYTES = 64_000_000;
/** Between fields. JSON text and base64 never hold it. */
const SEPARATOR = "\n";

type Stamped = { hour: number; stamp: string };
type Kept = { stamp: string; held: unknown; bytes: number };

/** By project and shelf, and then by hour. An entry answers only for the stamp that the query's snapshot has. */
const kept = shared(
  "rollups",
  () =>
    new LRUCache<string, Map<number, Kept>>({
      maxSize: KEPT_BYTES,
      ttl: HOUR_MS,
      ttlAutopurge: true,
      noUpdateTTL: true,
    }),
);

/** The fetches under way. The panels of a page ask for the same shelves at once, and one fetch does for them all. */
const fetching = shared("rollup fetches", () => new Map<string, Promise<unknown>>());

/** Roughly what V8 takes for it. */
function bytesIn(value: unknown): number {
  if (typeof value === "string") return 24 + value.length;
  if (ArrayBuffer.isView(value)) return 120 + value.byteLength;
  if (typeof value !== "object" || value === null) return 16;
  return Object.values(value).reduce((bytes: number, one) => bytes + bytesIn(one), 56);
}

async function fetchShelf(tx: Db, project: Project, shelf: Shelf, hours: Stamped[]): Promise<Map<number, Kept>> {
  const fields = shelf.fields.map((field) => sql`coalesce(body ->> ${field}::text, '')`);
  const rows = await tx.$queryRaw<{ hour: number; text: string }[]>`
    SELECT hour, concat_ws(${SEPARATOR}::text, ${Prisma.join(fields)}) AS text FROM rollups
    WHERE project_id = ${project.id} AND part = ${shelf.part}
      AND hour = ANY(${hours.map(({ hour }) => `${hour}`)}::text[]::int[])`;
  const read = new Map(rows.map(({ hour, text }) => [hour, shelf.read(text.split(SEPARATOR))]));
  return new Map(
    hours.map(({ hour, stamp }) => [hour, { stamp, held: read.get(hour), bytes: 150 + bytesIn(read.get(hour)) }]),
  );
}

/**
 * What a shelf holds in each of these hours, or undefined where the hour lacks its part. Other queries get the same
 * values, so none may be changed.
 */
export async function load<Held>(
  tx: Db,
  project: Project,
  shelf: Shelf<Held>,
  hours: Stamped[],
): Promise<(Held | undefined)[]> {
  if (hours.length === 0) return [];
  const key = JSON.stringify([project.id, shelf.part, shelf.fields]);
  const missingFrom = (known: Map<number, Kept> | undefined): Stamped[] =>
    hours.filter(({ hour, stamp }) => known?.get(hour)?.stamp !== stamp);
  while (fetching.has(key) && missingFrom(kept.get(key)).length > 0) await Promise.allSettled([fetching.get(key)]);
  let known = kept.get(key) ?? new Map<number, Kept>();
  const missing = missingFrom(known);
  if (missing.length > 0) {
    const fetched = fetchShelf(tx, project, shelf, missing);
    fetching.set(key, fetched);
    try {
      // A new map, since a query with another snapshot may be reading the old one.
      known = new Map([...known, ...(await fetched)]);
      kept.set(key, known, { size: [...known.values()].reduce((all, { bytes }) => all + bytes, key.length) });
    } finally {
      fetching.delete(key);
    }
  }
  return hours.map(({ hour }) => known.get(hour)?.held as Held | undefined);
}
