import type { Filter } from "@/lib/conversations/filter";
import { matching } from "@/lib/conversations/queries/where";
import { type Db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { blindItems } from "@/lib/scores/queries/visible";
import { HOUR_MS } from "@/lib/time/calendar";
import type { Period } from "../schema";
import type { Place } from "../sheets/sheet";
import { type Edition, WHOLE } from "./shelves";
import { HOUR, hourOf } from "./stale";

const { sql } = Prisma;

/** An hour without a `stamp` has conversations that its rollup cannot answer for. */
export type Hour = Place & { stamp: string | undefined; rows: number; sizes: number[] };
export type Current = Hour & { stamp: string };

/** The hours with a conversation that a blind queue hides from the viewer. */
async function hiddenHours(tx: Db, project: Project, { source, from, to }: Filter & Period): Promise<number[]> {
  if (!project.viewer) return [];
  const rows = await tx.$queryRaw<{ hour: number }[]>`
    SELECT DISTINCT ${HOUR} AS hour FROM conversations c WHERE ${matching(project, { source, from, to })}
      AND c.id = ANY(ARRAY(SELECT i.conversation_id ${blindItems(project.viewer.id)} AND q.project_id = ${project.id}))`;
  return rows.map(({ hour }) => hour);
}

/**
 * Every hour of the range that may have a conversation, in order. One that has neither a rollup nor a change is empty.
 * `edges` are where each slot from 1 on starts.
 */
export async function hoursIn(
  tx: Db,
  project: Project,
  { filter, edges, scored }: { filter: Filter & Period; edges: string[]; scored: boolean },
): Promise<Hour[]> {
  const [from, to] = [Date.parse(filter.from), Date.parse(filter.to)];
  const within = sql`project_id = ${project.id} AND hour BETWEEN ${hourOf(filter.from)} AND ${Math.ceil(to / HOUR_MS) - 1}`;
  // As text, which the driver reads many times faster than a row for each hour.
  const [{ rolled, stale }] = await tx.$queryRaw<[{ rolled: string; stale: string }]>`
    SELECT (SELECT concat('[', string_agg(concat('[', hour, ',', coalesce(body ->> 'edition', '[]'), ']'), ','), ']')
        FROM rollups WHERE ${within} AND part = ${WHOLE}) AS rolled,
      (SELECT coalesce(json_agg(DISTINCT hour), '[]')::text FROM rollup_changes WHERE ${within}) AS stale`;
  const editions = new Map<number, Partial<Edition>>(JSON.parse(rolled));
  const hidden = scored ? await hiddenHours(tx, project, filter) : [];
  for (const hour of [...JSON.parse(stale), ...hidden]) editions.set(hour, []);
  const ends = [...edges.map((edge) => Date.parse(edge)), to];
  let slot = 0;
  return [...editions]
    .sort((a, b) => a[0] - b[0])
    .map(([hour, [stamp, rows = 0, sizes = []]]) => {
      while ((ends[slot] as number) <= hour * HOUR_MS) slot++;
      return { hour, slot, from, ends, stamp, rows, sizes };
    });
}
