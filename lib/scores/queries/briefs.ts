import { db } from "@/lib/db/client";
import { addTo } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { SETTLED } from "../names";
import type { Brief } from "../schema";
import { IN_FORCE, visibleIn } from "./visible";

export const MAX_BRIEFS = 100;

/** What a list shows of each conversation's scores. */
export async function briefsOf(project: Project, conversationIds: string[]): Promise<Map<string, Brief[]>> {
  const rows = await db().$queryRaw<(Brief & { id: string })[]>`
    SELECT id, name, source, label, labels, value, passed, settled, errored, count FROM (
      SELECT s.conversation_id AS id, name, source, label, labels, value, passed, count(*)::int AS count,
        bool_or(key = ${SETTLED}) AS settled, error IS NOT NULL AS errored,
        row_number() OVER (PARTITION BY s.conversation_id ORDER BY name, source, label, value) AS position
      FROM scores s WHERE s.conversation_id = ANY(${conversationIds}::text[]) AND ${visibleIn(project)} AND ${IN_FORCE}
      GROUP BY s.conversation_id, name, source, label, labels, value, passed, errored) grouped
    WHERE position <= ${MAX_BRIEFS} ORDER BY position`;
  const briefs = new Map<string, Brief[]>();
  for (const { id, ...brief } of rows) addTo(briefs, id, brief);
  return briefs;
}
