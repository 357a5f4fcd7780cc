import { z } from "zod";
import { found } from "@/lib/api/errors";
import { type Page, type Paging, readCursor, toPage } from "@/lib/api/paging";
import { db, Prisma } from "@/lib/db/client";
import type { Dataset, Example, Selection, Version } from "./schema";
import { examplesAfter, selected } from "./store";

/** The cursor holds the version, so that an edit between two pages changes nothing in them. */
export async function listExamples(dataset: Dataset, query: Selection & Paging): Promise<Page<Example>> {
  const first: [number, number] = [query.version ?? dataset.version, -1];
  const [version, after] = readCursor(query.cursor, z.tuple([z.int32(), z.int32()])) ?? first;
  const from = selected(dataset, { ...query, version });
  const rows = await examplesAfter(from, after, query.limit + 1);
  const [{ total }] = await db().$queryRaw<[{ total: number }]>`SELECT count(*)::int AS total ${from}`;
  const page = toPage(rows, query.limit, total, ({ position }) => [version, position]);
  return { ...page, data: page.data.map(({ example }) => example) };
}

export async function getExample(dataset: Dataset, id: string, version?: number): Promise<Example> {
  const [row] = await examplesAfter(Prisma.sql`${selected(dataset, { version })} AND e.example_id = ${id}`, -1, 1);
  return found(row?.example, `example ${id} in version ${version ?? dataset.version}`);
}

/** Newest first. */
export async function listVersions({ id, version }: Dataset, { limit, cursor }: Paging): Promise<Page<Version>> {
  const rows = await db().datasetVersion.findMany({
    where: { datasetId: id, version: { lt: readCursor(cursor, z.int32()) ?? version + 1 } },
    orderBy: { version: "desc" },
    take: limit + 1,
  });
  const versions = rows.map(({ datasetId: _, exampleCount, createdAt, ...rest }) => ({
    ...rest,
    example_count: exampleCount,
    created_at: createdAt.toISOString(),
  }));
  return toPage(versions, limit, version, (one) => one.version);
}
