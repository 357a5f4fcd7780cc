import { found } from "@/lib/api/errors";
import { parseStored } from "@/lib/conversations/row";
import { type Db, db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { revisionOf } from "../revise";
import { readRows } from "../row";
import type { Revision } from "../schema";
import { visibleIn } from "./visible";

/** What a score said before, newest first. */
export async function formerVersions(tx: Db, scoreId: string): Promise<Revision[]> {
  const rows = await tx.scoreRevision.findMany({ where: { scoreId }, orderBy: { version: "desc" } });
  return rows.map(({ body }) => parseStored<Revision>(body));
}

export async function historyOf(project: Project, id: string): Promise<Revision[]> {
  const [score] = await readRows(db(), Prisma.sql`WHERE s.id = ${id} AND ${visibleIn(project, true)}`);
  return [revisionOf(found(score, `score ${id} in this project`)), ...(await formerVersions(db(), id))];
}
