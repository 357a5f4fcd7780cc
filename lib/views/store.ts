import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { clean } from "@/lib/text/clean";
import type { View, ViewInput } from "./schema";

const select = { id: true, name: true, query: true };

export function listViews({ id: projectId }: Project): Promise<View[]> {
  return db().view.findMany({ where: { projectId }, orderBy: { createdAt: "asc" }, select });
}

export function saveView({ id: projectId }: Project, input: ViewInput): Promise<View> {
  const name = clean(input.name);
  const query = new URLSearchParams(input.query).toString();
  return db().view.upsert({
    where: { projectId_name: { projectId, name } },
    create: { projectId, name, query },
    update: { query },
    select,
  });
}

export async function deleteView({ id: projectId }: Project, id: string): Promise<View | undefined> {
  const [view] = await db().$queryRaw<View[]>`
    DELETE FROM views WHERE project_id = ${projectId} AND id = ${id} RETURNING id, name, query`;
  return view;
}
