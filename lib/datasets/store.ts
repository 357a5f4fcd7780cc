import { randomUUID } from "node:crypto";
import { ApiError, found } from "@/lib/api/errors";
import { spellings } from "@/lib/conversations/text";
import { type Db, db, Prisma } from "@/lib/db/client";
import { containing } from "@/lib/db/like";
import type { Project } from "@/lib/projects/schema";
import { commit, currentEntries, type Locked, lockDataset } from "./commit";
import { pack, unpack } from "./entry";
import { replacing } from "./match";
import type { Dataset, Example, NewExample, Selection } from "./schema";

const { sql } = Prisma;

type Row = Omit<Dataset, "created_at" | "updated_at"> & { created_at: Date; updated_at: Date };

async function readDatasets(tx: Db, project: Project, where: Prisma.Sql): Promise<Dataset[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT d.id, d.name, d.description, d.version, coalesce(v.example_count, 0) AS example_count,
      coalesce(v.splits, '{}') AS splits, d.created_at, coalesce(v.created_at, d.created_at) AS updated_at
    FROM datasets d LEFT JOIN dataset_versions v ON v.dataset_id = d.id AND v.version = d.version
    WHERE d.project_id = ${project.id} AND ${where} ORDER BY updated_at DESC, d.name`;
  return rows.map((row) => ({
    ...row,
    created_at: row.created_at.toISOString(),
    updated_at: row.updated_at.toISOString(),
  }));
}

/** The last changed first. */
export function listDatasets(project: Project, name?: string): Promise<Dataset[]> {
  return readDatasets(db(), project, name === undefined ? sql`true` : sql`d.name = ${name}`);
}

export async function getDataset(project: Project, id: string, tx: Db = db()): Promise<Dataset> {
  return found((await readDatasets(tx, project, sql`d.id = ${id}`))[0], `dataset ${id} in this project`);
}

/** What follows `SELECT ...` to give the entries `e` and bodies `b` of a selection. */
export function selected({ id, version: newest }: Dataset, { version = newest, split, q }: Selection): Prisma.Sql {
  if (version > newest)
    throw new ApiError(404, `There is no version ${version} of this dataset. The newest is ${newest}`);
  return sql`FROM dataset_entries e JOIN example_bodies b USING (dataset_id, hash)
    WHERE e.dataset_id = ${id} AND e.since <= ${version} AND (e.until IS NULL OR e.until > ${version})
      ${split === undefined ? Prisma.empty : sql`AND ${split} = ANY(e.splits)`}
      ${q === undefined ? Prisma.empty : sql`AND b.text LIKE ANY(${spellings(q).map(containing)}::text[])`}`;
}

/** Up to `limit` examples that come after this position. */
export async function examplesAfter(
  from: Prisma.Sql,
  after: number,
  limit: number,
): Promise<{ example: Example; position: number }[]> {
  const rows = await db().$queryRaw<{ id: string; body: string; splits: string[]; position: number }[]>`
    SELECT e.example_id AS id, b.body, e.splits, e.position ${from} AND e.position > ${after}
    ORDER BY e.position LIMIT ${limit}`;
  return rows.map((row) => ({ example: unpack(row), position: row.position }));
}

export async function* eachExample(from: Prisma.Sql): AsyncGenerator<Example> {
  for (let after: number | undefined = -1; after !== undefined; ) {
    const page = await examplesAfter(from, after, 2000);
    for (const { example } of page) yield example;
    after = page.at(-1)?.position;
  }
}

/** In the file's order. */
export async function examplesOf(project: Project, id: string, selection: Selection = {}): Promise<Example[]> {
  const examples: Example[] = [];
  for await (const example of eachExample(selected(await getDataset(project, id), selection))) examples.push(example);
  return examples;
}

/** Locks the dataset of this name, which is made if there is none. */
export async function lockNamed(tx: Db, project: Project, name: string): Promise<Locked> {
  // The update changes nothing; it makes RETURNING give the row that has the name.
  const [{ id }] = await tx.$queryRaw<[{ id: string }]>`
    INSERT INTO datasets (id, project_id, name) VALUES (${randomUUID()}, ${project.id}, ${name})
    ON CONFLICT (project_id, name) DO UPDATE SET version = datasets.version RETURNING id`;
  return lockDataset(tx, project, id);
}

/** Makes these examples the whole of a dataset: its first version, or the next one if the name is taken. */
export async function createDataset(
  tx: Db,
  project: Project,
  name: string,
  given: NewExample[],
  note = "Imported",
): Promise<{ dataset: Dataset; examples: Example[] }> {
  const locked = await lockNamed(tx, project, name);
  const candidates = given.map((example) => ({ ...pack(example), id: example.id, splits: example.splits }));
  const change = replacing(await currentEntries(tx, locked), candidates);
  await commit(tx, locked, { ...change, note });
  const examples = change.put.map(({ id, splits }, index) => ({ id, ...candidates[index]?.body, splits }) as Example);
  return { dataset: await getDataset(project, locked.id, tx), examples };
}
