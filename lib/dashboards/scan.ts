import { type Db, Prisma } from "@/lib/db/client";
import type { Sums } from "./cell";
import type { Recipe } from "./recipes";

const { sql, empty } = Prisma;

export type ScanGrouping = {
  key: Prisma.Sql;
  /** For groups that overlap: what gives a conversation a row in each. */
  join?: Prisma.Sql;
  /** For other groups: how many keys stay apart, besides those in `kept`. The rest become null. */
  top?: number;
  kept?: string[];
};

export type Scan = {
  where: Prisma.Sql;
  /** Where each slot from 1 on starts. */
  edges: string[];
  recipe: Recipe;
  grouping?: ScanGrouping | undefined;
  /** Up to two byte strings of each conversation, to be joined end to end in the same order. */
  carry: Prisma.Sql[];
};

export type Scanned = Sums & { key: string | null; slot: number; carried: Buffer[] };

type Row = Omit<Scanned, "carried"> & { carried0?: string | null; carried1?: string | null };

/** One pass over the conversations, which gives a row for each group and slot that has any. */
export async function scan(tx: Db, { where, edges, recipe, grouping, carry }: Scan): Promise<Scanned[]> {
  const { value, scores, unknown, opens, statistic } = recipe;
  const each = (part: (column: Prisma.Sql, bytes: Prisma.Sql) => Prisma.Sql): Prisma.Sql =>
    carry.reduce((all, bytes, index) => sql`${all}, ${part(Prisma.raw(`carried${index}`), bytes)}`, empty);
  const opened = !opens ? sql`count(*)` : opens.when === "known" ? sql`count(v)` : sql`count(*) FILTER (WHERE v > 0)`;
  // Postgres refuses a square that overflows or underflows.
  const spread = scores
    ? sql`sum(CASE WHEN abs(v) > 1e140 THEN 'Infinity' WHEN abs(v) > 1e-140 THEN v * v END) AS squares,
        count(*) FILTER (WHERE v <> 0 AND v <> 1) AS uneven`
    : sql`0 AS squares, 0 AS uneven`;
  const weight = statistic === "sum" ? sql`coalesce(sum(sum), 0)` : sql`sum(count)`;
  const kept =
    grouping?.top === undefined
      ? sql`key`
      : sql`CASE WHEN key = ANY(${grouping.kept ?? []}::text[]) OR key IN (
          SELECT key FROM cells WHERE slot > 0 AND key IS NOT NULL GROUP BY key
          ORDER BY ${weight} DESC, key COLLATE "C" LIMIT ${grouping.top}) THEN key END`;
  // OFFSET keeps the planner from working a number out again for each aggregate that uses it.
  const query = sql`
    WITH cells AS (
      SELECT key, slot, count(*) AS seen, count(v) AS count, sum(v) AS sum, ${opened} AS opened, ${spread},
        ${unknown ? sql`count(*) FILTER (WHERE unknown)` : sql`count(*) - count(v)`} AS unknown
        ${each((column) => sql`string_agg(${column}, ''::bytea) AS ${column}`)}
      FROM (
        SELECT ${grouping?.key ?? sql`NULL::text`} COLLATE "C" AS key,
          width_bucket(c.started_at, (SELECT ${edges}::text[]::timestamptz[])) AS slot, (${value})::float8 AS v
          ${unknown ? sql`, ${unknown} AS unknown` : empty} ${each((column, bytes) => sql`${bytes} AS ${column}`)}
        FROM conversations c ${grouping?.join ?? empty}
          ${scores ? sql`JOIN scores s ON s.conversation_id = c.id AND ${scores}` : empty}
        WHERE ${where} ${scores ? sql`GROUP BY c.id ${grouping?.join ? sql`, 1` : empty}` : sql`OFFSET 0`}) one
      GROUP BY key, slot)
    SELECT ${kept} AS key, slot, sum(seen)::int AS seen, sum(count)::int AS count, sum(opened)::int AS opened,
      sum(unknown)::int AS unknown, sum(uneven)::int AS uneven, coalesce(sum(sum), 0) AS sum,
      coalesce(sum(squares), 0)::float8 AS squares
      ${each((column) => sql`encode(string_agg(${column}, ''::bytea), 'hex') AS ${column}`)}
    FROM cells GROUP BY 1, 2`;
  // The planner expects a slot for every conversation, and would sort them all where a small hash table does.
  await tx.$executeRaw`SELECT set_config('enable_sort', 'off', true), set_config('work_mem', '32MB', true)`;
  const rows = await tx.$queryRaw<Row[]>(query);
  return rows.map(({ carried0, carried1, ...row }) => ({
    ...row,
    carried: [carried0, carried1].map((hex) => Buffer.from(hex ?? "", "hex")),
  }));
}
