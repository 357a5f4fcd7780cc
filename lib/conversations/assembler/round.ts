import { moveConversations } from "@/lib/conversations/move";
import type { Db } from "@/lib/db/client";
import { evaluateAgain, runConversationId } from "@/lib/experiments/traces";
import { distinct, groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { followItems } from "@/lib/review/follow";
import { followScores } from "@/lib/scores/follow";
import { lockScores } from "@/lib/scores/lock";
import { loadDigests } from "@/lib/spans/digests";
import { describeTrace, membersOf } from "@/lib/spans/traces";
import { rebuild } from "./rebuild";
import { routeTraces } from "./route";

/**
 * Takes up to `limit` changes of a project, whose lock the caller holds. The oldest come with the later ones of their
 * conversations, so the longer the backlog, the fewer times each conversation is assembled.
 */
export async function claimTraces(tx: Db, project: Project, limit: number): Promise<string[]> {
  const rows = await tx.$queryRaw<{ trace_id: string }[]>`
    WITH oldest AS (
      SELECT group_key, min(id) AS first FROM (
        SELECT id, group_key FROM trace_changes WHERE project_id = ${project.id} ORDER BY id LIMIT ${limit}) head
      GROUP BY group_key)
    DELETE FROM trace_changes WHERE id = ANY(ARRAY(
      SELECT id FROM oldest JOIN trace_changes USING (group_key) WHERE project_id = ${project.id}
      ORDER BY first, id LIMIT ${limit}))
    RETURNING trace_id`;
  return rows.map((row) => row.trace_id);
}

/** Brings everything that is derived from these traces up to date. */
export async function assembleTraces(tx: Db, project: Project, traceIds: string[]): Promise<void> {
  const digests = await loadDigests(tx, project.id, traceIds);
  const traces = [...digests].map(([id, own]) => describeTrace(id, own));
  const { routed, parts } = await routeTraces(tx, project, traces);

  const touched = distinct(routed.flatMap(({ from, to }) => [from, to]));
  const members = groupBy(await membersOf(tx, touched), (trace) => trace.conversationId);
  const left = [...members.keys()].filter((id) => !parts.has(id));
  for (const { id, part } of await storedParts(tx, left)) parts.set(id, part);
  const conversations = [...members].map(([id, own]) => ({
    id,
    part: parts.get(id) ?? 0,
    traces: own,
    ofRun: id === runConversationId(project, own[0]?.id ?? ""),
  }));
  await rebuild(tx, project, conversations, digests);

  const emptied = groupBy(
    routed.filter(({ from }) => from !== null && !members.has(from)),
    ({ from }) => from as string,
  );
  const moves = [...emptied].map(([from, own]) => ({ from, to: own.find(({ to }) => to)?.to ?? from }));
  await moveConversations(tx, moves);

  const lone = routed.filter(({ to }) => to === null).map(({ id }) => id);
  const gone = [
    ...emptied.keys(),
    ...routed.filter(({ from, to }) => from === null && to !== null).map(({ id }) => id),
  ];
  await markUnpacked(tx, project, [...members.keys(), ...lone], gone);

  await lockScores(tx, project);
  await followScores(tx, project, { routed, moves });
  await followItems(tx, moves);
  await evaluateAgain(
    tx,
    conversations.flatMap(({ id, ofRun }) => (ofRun ? id : [])),
  );
}

async function storedParts(tx: Db, ids: string[]): Promise<{ id: string; part: number }[]> {
  if (ids.length === 0) return [];
  return tx.$queryRaw`SELECT id, part FROM conversations WHERE id = ANY(${ids}::text[]) AND part > 0`;
}

/** Tells the packer what has changed, which also makes it give up any swap that it prepared before. */
async function markUnpacked(tx: Db, project: Project, owners: string[], gone: string[]): Promise<void> {
  await tx.$executeRaw`
    WITH forgotten AS (DELETE FROM unpacked WHERE project_id = ${project.id} AND owner_id = ANY(${gone}::text[]))
    INSERT INTO unpacked (owner_id, project_id, changed_at)
    SELECT unnest(${owners}::text[]), ${project.id}, clock_timestamp()
    ON CONFLICT (owner_id, project_id) DO UPDATE SET changed_at = excluded.changed_at`;
}
