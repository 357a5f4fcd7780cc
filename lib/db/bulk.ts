import { Prisma } from "./client";

type Cell = string | number | bigint | boolean | Date | Buffer | string[] | null | undefined;
type SqlType =
  "text" | "int" | "bigint" | "float8" | "boolean" | "timestamptz" | "jsonb" | "text[]" | "bytea" | "long text";

/** For each column, its type and how to take it from a row. Text has to be clean, and the last two types cannot be null. */
export type Columns<Row> = Record<string, [type: SqlType, pick: (row: Row) => Cell]>;

/**
 * Any number of rows as a subquery with one parameter a column. That is three times faster than `createMany`, and
 * text arrays are the one kind of array parameter that both engines take alike.
 */
export function rowsOf<Row>(rows: Row[], columns: Columns<Row>): Prisma.Sql {
  const parts = Object.entries(columns).map(([name, [type, pick]]) =>
    column(Prisma.raw(`"${name}"`), type, rows.map(pick)),
  );
  const arrays = parts.map(({ cells }) => Prisma.sql`${cells}::text[]`);
  return Prisma.sql`
    SELECT ${Prisma.join(parts.map(({ selected }) => selected))} FROM unnest(${Prisma.join(arrays)}) AS t(${names(columns)})`;
}

function column(name: Prisma.Sql, type: SqlType, values: Cell[]): { cells: (string | null)[]; selected: Prisma.Sql } {
  if (type !== "bytea" && type !== "long text") {
    return { cells: values.map(textOf), selected: Prisma.sql`${name}::${Prisma.raw(type)} AS ${name}` };
  }
  // Large values travel as one run of bytes, and the array holds their places. Inside it they would be escaped twice
  // and parsed a character at a time, which took a fifth of all the time that ingest needs.
  const pieces = values.map((value) => (Buffer.isBuffer(value) ? value : Buffer.from(String(value))));
  let end = 1;
  const cells = pieces.map(({ length }) => {
    end += length;
    return `${end - length} ${length}`;
  });
  const bytes = Prisma.sql`
    substr(${Buffer.concat(pieces)}::bytea, split_part(${name}, ' ', 1)::int, split_part(${name}, ' ', 2)::int)`;
  return {
    cells,
    selected: Prisma.sql`${type === "bytea" ? bytes : Prisma.sql`convert_from(${bytes}, 'UTF8')`} AS ${name}`,
  };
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
  if (cell instanceof Date) return cell.toISOString();
  if (Array.isArray(cell)) return `{${cell.map((item) => `"${item.replace(/["\\]/g, "\\$&")}"`).join(",")}}`;
  return String(cell);
}
