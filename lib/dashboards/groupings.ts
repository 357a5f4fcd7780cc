import type { Filter } from "@/lib/conversations/filter";
import type { Mark, Which } from "@/lib/conversations/mark";
import { groupOf, TAGGED } from "@/lib/conversations/queries/marked";
import { Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { visibleIn } from "@/lib/scores/queries/visible";
import { type Cell, emptyCell, rankKeys } from "./cell";
import { recipeOf } from "./recipes";
import { readRange } from "./rollups/read";
import { BY_MODES, cellShelf } from "./rollups/shelves";
import type { ScanGrouping } from "./scan";
import type { Period } from "./schema";
import { cellAdder } from "./sheets/add-up";
import { overlappingSplit, type Split, soleSplit } from "./sheets/splits";

const { sql } = Prisma;

/** A split as a scan and as sheets have it. */
export type Grouping = ScanGrouping & { split: Split };

/** An hour's stored cells, in this slot. Those of conversations with the same failure modes count under each key. */
export function takeCells(by: string | undefined, split: Split | undefined): (cells: Cell[], slot: number) => Cell[] {
  if (by !== BY_MODES || !split) return (cells, slot) => cells.map((cell) => ({ ...cell, slot }));
  const keysOf = ({ key }: Cell): Set<string | null> => new Set(JSON.parse(key as string).map(split.keyOf));
  return (cells, slot) => cells.flatMap((cell) => Array.from(keysOf(cell), (key) => ({ ...cell, key, slot })));
}

export function groupMark(split: string, which: Which): Mark {
  if (split === "tool") return { kind: "call", ...which };
  return split === "failure_mode" ? { kind: "failure_mode", ...which } : { kind: "group", by: split, ...which };
}

/** A conversation is in the group of each of its tools or failure modes, and in exactly one of any other split. */
export async function groupingOf(
  project: Project,
  split: string,
  top: number,
  filter: Filter & Period,
): Promise<Grouping> {
  if (split !== "tool" && split !== "failure_mode") return { key: groupOf(split), top, split: soleSplit(split) };
  /** Gives a conversation a row `g` for each distinct key that its `member`s have. */
  const joinOf = (key: Prisma.Sql): Prisma.Sql =>
    split === "tool"
      ? sql`CROSS JOIN LATERAL (SELECT DISTINCT ${key} AS key FROM (SELECT unnest(c.tool_names) AS member) m) g`
      : sql`JOIN (SELECT DISTINCT conversation_id, ${key} AS key FROM (
          SELECT conversation_id, label AS member FROM scores s WHERE ${visibleIn(project)} AND ${TAGGED}) m
        ) g ON g.conversation_id = c.id`;
  const each = overlappingSplit(split);
  const cells = await readRange(project, {
    filter,
    edges: [filter.from],
    rolled: split === BY_MODES ? { shelf: cellShelf("conversations", split), take: takeCells(split, each) } : undefined,
    adder: cellAdder({ measure: "conversations", recipe: recipeOf(project, "conversations"), split: each }),
    async scan(tx, where) {
      const rows = await tx.$queryRaw<{ key: string; count: number }[]>`
        SELECT g.key, count(*)::int AS count FROM conversations c ${joinOf(sql`member`)} WHERE ${where} GROUP BY 1`;
      return rows.map(({ key, count }) => ({ ...emptyCell(key, 1), count }));
    },
  });
  const keys = rankKeys(cells, "rate").slice(0, top);
  return {
    key: sql`g.key`,
    split: overlappingSplit(split, keys),
    join: joinOf(sql`CASE WHEN member = ANY(${keys}::text[]) THEN member END`),
  };
}
