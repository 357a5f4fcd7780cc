import { type Page, type Paging, slicePage } from "@/lib/api/paging";
import { db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { openingsOf } from "@/lib/scores/queries/list";
import { readRows, scoreOf } from "@/lib/scores/row";
import { isDisputed, labelledTargets } from "./labels";
import type { AgreementQuery, Disagreement } from "./schema";

/** Oldest first, settled or not, so that settling one moves no other. */
export async function listDisagreements(project: Project, query: AgreementQuery & Paging): Promise<Page<Disagreement>> {
  const page = slicePage((await labelledTargets(project, query)).filter(isDisputed), query);
  const ids = page.data.flatMap(({ ratings, settled }) => [...ratings.map(({ id }) => id), settled ?? ""]);
  const rows = await readRows(db(), Prisma.sql`WHERE s.id = ANY(${ids}::text[])`);
  const scores = new Map(rows.map((row) => [row.id, scoreOf(row)]));
  const openings = await openingsOf(rows.map((row) => row.conversation_id));
  const data = page.data.map(({ target, ratings, settled }): Disagreement => {
    const answers = ratings.flatMap(({ id }) => scores.get(id) ?? []);
    const opening = openings.get(answers[0]?.conversation_id ?? null) ?? null;
    return { id: target, opening, answers, settled: scores.get(settled ?? "") ?? null };
  });
  return { ...page, data };
}
