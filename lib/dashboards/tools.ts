import { tagOf } from "@/lib/conversations/trail";
import { onCitus } from "@/lib/db/citus/detect";
import { db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";

export const viewOf = (bytes: Buffer): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
export const tagNumber = (tool: string): number => tagOf(tool).readInt32BE();

/** The same steps, a request each, as Citus has no recursive query across shards. */
async function toolNamesInTurn({ id }: Project): Promise<string[]> {
  const names: string[] = [];
  for (;;) {
    const later = names.length > 0 ? Prisma.sql`AND name > ${names.at(-1)}` : Prisma.empty;
    const [{ name }] = await db().$queryRaw<[{ name: string | null }]>`
      SELECT min(name) AS name FROM tool_calls WHERE project_id = ${id} ${later}`;
    if (name === null) return names;
    names.push(name);
  }
}

/** The project's tools. It takes one step through the index for each, however many calls there are. */
export async function toolNames(project: Project): Promise<string[]> {
  if (await onCitus(db())) return toolNamesInTurn(project);
  const rows = await db().$queryRaw<{ name: string }[]>`
    WITH RECURSIVE tools AS (
      SELECT min(name) AS name FROM tool_calls WHERE project_id = ${project.id}
      UNION ALL
      SELECT (SELECT min(name) FROM tool_calls WHERE project_id = ${project.id} AND name > tools.name)
      FROM tools WHERE name IS NOT NULL)
    SELECT name FROM tools WHERE name IS NOT NULL`;
  return rows.map(({ name }) => name);
}

/** Gives each tag, or any whole number, a place, from 0, as it meets them. It is asked for every call, and a Map takes several times as long. */
export class Places {
  readonly tags: number[] = [];
  /** A place plus one, or 0 where the slot is free. */
  private slots = new Int32Array(64);

  private slotOf(tag: number): number {
    const { slots, tags } = this;
    const mask = slots.length - 1;
    let slot = tag & mask;
    while (slots[slot] !== 0 && tags[(slots[slot] as number) - 1] !== tag) slot = (slot + 1) & mask;
    return slot;
  }

  of(tag: number): number {
    const known = this.slots[this.slotOf(tag)] as number;
    if (known > 0) return known - 1;
    this.slots[this.slotOf(tag)] = this.tags.push(tag);
    if (this.tags.length * 8 > this.slots.length) {
      this.slots = new Int32Array(this.slots.length * 4);
      for (const [place, one] of this.tags.entries()) this.slots[this.slotOf(one)] = place + 1;
    }
    return this.tags.length - 1;
  }
}

/** Gives a tag's place among these tools, and for any other the place after them. */
export function among(tools: string[]): (tag: number) => number {
  const places = new Map(tools.map((tool, place) => [tagNumber(tool), place]));
  return (tag) => places.get(tag) ?? tools.length;
}

/** The tools that are called, most called first. `calls` has the count of each of `tags`. */
export function rankTools(counts: { tags: Int32Array; calls: ArrayLike<number> }[], tools: string[]): string[] {
  const [all, placeOf] = [new Float64Array(tools.length + 1), among(tools)];
  for (const { tags, calls } of counts) {
    for (let own = 0; own < tags.length; own++) (all[placeOf(tags[own] as number)] as number) += calls[own] as number;
  }
  return tools
    .map((name, place) => ({ name, count: all[place] as number }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.name < b.name ? -1 : 1))
    .map(({ name }) => name);
}
