import { z } from "zod";
import { found } from "@/lib/api/errors";
import { type Page, type Paging, readCursor, slicePage, toPage } from "@/lib/api/paging";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import type { Prompt, PromptListing } from "./schema";
import { promptOf } from "./store";

/** The newest version of each prompt, by name. */
export async function listPrompts(
  project: Project,
  query: Paging & { archived: boolean },
): Promise<Page<PromptListing>> {
  const where = { projectId: project.id, archived: query.archived };
  const newest = await db().prompt.groupBy({ by: ["name"], where, _max: { version: true }, orderBy: { name: "asc" } });
  const page = slicePage(newest, query);
  const wanted = page.data.map(({ name, _max }) => ({ name, version: _max.version ?? 0 }));
  const rows = await db().prompt.findMany({ where: { projectId: project.id, OR: wanted }, orderBy: { name: "asc" } });
  const withTags = await db().prompt.findMany({
    where: { ...where, tags: { isEmpty: false } },
    select: { name: true, version: true, tags: true },
  });
  const data = rows.map((row) => {
    const own = withTags.filter(({ name }) => name === row.name);
    const tagged = Object.fromEntries(own.flatMap(({ tags, version }) => tags.map((tag) => [tag, version])));
    return { ...promptOf(row), tagged };
  });
  return { ...page, data };
}

export async function listVersions(project: Project, name: string, { limit, cursor }: Paging): Promise<Page<Prompt>> {
  const where = { projectId: project.id, name };
  const total = found((await db().prompt.count({ where })) || null, `prompt named ${name}`);
  const rows = await db().prompt.findMany({
    where: { ...where, version: { lt: readCursor(cursor, z.int32()) } },
    orderBy: { version: "desc" },
    take: limit + 1,
  });
  return toPage(rows.map(promptOf), limit, total, ({ version }) => version);
}
