import { type Page, type Paging, readCursor, timeAndId, toPage } from "@/lib/api/paging";
import { currentIds } from "@/lib/conversations/queries/current";
import { summaryOf } from "@/lib/conversations/row";
import { db, Prisma } from "@/lib/db/client";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import type { Hidden, ListedScore, ScoreFilter } from "../filter";
import { readRows, scoreOf } from "../row";
import type { Score } from "../schema";
import { blindItems, NEWEST, visibleIn } from "./visible";

const { sql } = Prisma;

async function currentId(project: Project, id: string): Promise<string> {
  return (await currentIds(db(), project, [id])).get(id) ?? id;
}

export async function scoresMatching(project: Project, filter: ScoreFilter): Promise<Prisma.Sql> {
  const { conversation_id: conversation, label, with_deleted, evaluator_version: version, errors, passed } = filter;
  const equal = (["trace_id", "span_id", "name", "source", "author", "queue_id"] as const).flatMap((column) =>
    filter[column] === undefined ? [] : sql`s.${Prisma.raw(column)} = ${filter[column]}`,
  );
  if (conversation !== undefined) equal.push(sql`s.conversation_id = ${await currentId(project, conversation)}`);
  if (label !== undefined) equal.push(sql`(s.label = ${label} OR ${label} = ANY(s.labels))`);
  if (errors !== undefined) equal.push(sql`(s.error IS NOT NULL) = ${errors}`);
  if (passed !== undefined) equal.push(sql`s.passed = ${passed}`);
  if (version !== "all") equal.push(version === undefined ? NEWEST : sql`s.evaluator_version = ${version}`);
  return Prisma.join([visibleIn(project, with_deleted), ...equal], " AND ");
}

/** Up to `limit` scores that come after this one, newest first. */
export async function scoresAfter(where: Prisma.Sql, limit: number, after?: [string, string]): Promise<Score[]> {
  const older = after ? sql`AND (s.created_at, s.id) < (${after[0]}::text::timestamptz, ${after[1]})` : Prisma.empty;
  return (await readRows(db(), sql`WHERE ${where} ${older} ORDER BY s.created_at DESC, s.id DESC LIMIT ${limit}`)).map(
    scoreOf,
  );
}

export async function openingsOf(ids: (string | null)[]): Promise<Map<string | null, string | null>> {
  const rows = await db().conversation.findMany({ where: { id: { in: distinct(ids) } } });
  return new Map(rows.map(summaryOf).map(({ id, opening, name }) => [id, opening ?? name]));
}

export async function listScores(
  project: Project,
  { limit, cursor, ...filter }: ScoreFilter & Paging,
): Promise<Page<ListedScore>> {
  const where = await scoresMatching(project, filter);
  const scores = await scoresAfter(where, limit + 1, readCursor(cursor, timeAndId));
  const [{ total }] = await db().$queryRaw<
    [{ total: number }]
  >`SELECT count(*)::int AS total FROM scores s WHERE ${where}`;
  const openings = await openingsOf(scores.map((score) => score.conversation_id));
  const listed = scores.map((score) => ({ ...score, opening: openings.get(score.conversation_id) ?? null }));
  return toPage(listed, limit, total, (score) => [score.created_at, score.id]);
}

/** It does not say whether there are any scores to hide, which would itself be a hint. */
export async function hidingQueues(project: Project, conversationId: string | undefined): Promise<Hidden> {
  if (!project.viewer || conversationId === undefined) return [];
  return db().$queryRaw`
    SELECT q.id AS queue_id, q.name AS queue_name ${blindItems(project.viewer.id)}
      AND q.project_id = ${project.id} AND i.conversation_id = ${await currentId(project, conversationId)}
    ORDER BY q.created_at`;
}
