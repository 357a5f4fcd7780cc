import { Prisma } from "./client";

type Cell = string | number | bigint | boolean | Date | Buffer | string[] | null | undefined;
type SqlType = "text" | "int" | "bigint" | "float8" | "boolean" | "timestamptz" | "bytea" | "text[]";

/** For each column, its type and how to take it from a row. Text has to be clean already. */
export type Columns<Row> = Record<string, [type: SqlType, pick: (row: Row) => Cell]>;

/**
 * Any number of rows as a subquery with one parameter a column. That is three times faster than `createMany`, and
 * text arrays are the one kind of array parameter that both engines take alike.
 */
export function rowsOf<Row>(rows: Row[], columns: Columns<Row>): Prisma.Sql {
  const entries = Object.entries(columns);
  const arrays = entries.map(([, [, pick]]) => Prisma.sql`${rows.map((row) => textOf(pick(row)))}::text[]`);
  const typed = entries.map(([name, [type]]) =>
    type === "bytea" ? `decode("${name}", 'base64') AS "${name}"` : `"${name}"::${type} AS "${name}"`,
  );
  return Prisma.sql`SELECT ${Prisma.raw(typed.join(", "))} FROM unnest(${Prisma.join(arrays)}) AS t(${names(columns)})`;
}

export function insertInto<Row>(table: string, rows: Row[], columns: Columns<Row>): Prisma.Sql {
  return Prisma.sql`INSERT INTO ${Prisma.raw(table)} (${names(columns)}) ${rowsOf(rows, columns)}`;
}

/** An insert that overwrites the rows whose `key` columns exist. */
export function upsertInto<Row>(table: string, key: string[], rows: Row[], columns: Columns<Row>): Prisma.Sql {
  const updates = Object.keys(columns).flatMap((name) => (key.includes(name) ? [] : `"${name}" = excluded."${name}"`));
  const clause = Prisma.raw(`ON CONFLICT (${key.join(", ")}) DO UPDATE SET ${updates.join(", ")}`);
  return Prisma.sql`${insertInto(table, rows, columns)} ${clause}`;
}

function names(columns: object): Prisma.Sql {
  return Prisma.raw(`"${Object.keys(columns).join('", "')}"`);
}

function textOf(cell: Cell): string | null {
  if (cell === null || cell === undefined) return null;
  if (typeof cell !== "object") return String(cell);
  if (cell instanceof Date) return cell.toISOString();
  if (Array.isArray(cell)) return `{${cell.map((item) => `"${item.replace(/["\\]/g, "\\$&")}"`).join(",")}}`;
  return cell.toString("base64");
}
