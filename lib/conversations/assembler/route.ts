import { isConversational } from "@/lib/conversations/assemble";
import { rowsOf } from "@/lib/db/bulk";
import type { Db } from "@/lib/db/client";
import { citedTraces, runConversationId } from "@/lib/experiments/traces";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { type Membership, membershipsOf, membersOf, saveTraces, type TraceFacts } from "@/lib/spans/traces";
import { idFrom } from "@/lib/text/hash";
import { relink } from "./links";
import { placeInSessions } from "./sessions";

/** A trace that has changed or moved, with its conversation before and after. */
export type Routed = { id: string; from: string | null; to: string | null };

/** Decides which conversation each changed trace belongs to, moves the traces that follow from it, and saves both. */
export async function routeTraces(tx: Db, project: Project, traces: TraceFacts[]) {
  const stored = await membershipsOf(
    tx,
    project.id,
    traces.map((trace) => trace.id),
  );
  const before = new Map(stored.map((trace) => [trace.id, trace]));
  const described = traces.map((trace) => ({
    ...trace,
    conversational: trace.digests.some(isConversational),
    sessionId: trace.digests.find((digest) => digest.sessionId)?.sessionId,
    conversationId: before.get(trace.id)?.conversationId ?? null,
  }));
  const conversational = described.filter((trace) => trace.conversational);
  const cited = await citedTraces(
    tx,
    project,
    conversational.map(({ id }) => id),
  );
  const inSessions = conversational.flatMap(({ sessionId, ...trace }) =>
    sessionId && !cited.has(trace.id) ? [{ ...trace, sessionId }] : [],
  );
  const parts = new Map<string, { id: string; part: number }>(await placeInSessions(tx, project, inSessions));
  for (const id of cited) parts.set(id, { id: runConversationId(project, id), part: 0 });
  const joining = conversational.filter(
    ({ id, conversationId }) => parts.has(id) && conversationId && conversationId !== parts.get(id)?.id,
  );
  const loose = conversational.filter(({ id }) => !parts.has(id));
  const predecessors = await relink(
    tx,
    project.id,
    loose,
    joining.map((trace) => trace.id),
  );

  const after = new Map<string, Membership>();
  for (const { id } of traces) after.set(id, { id, conversationId: parts.get(id)?.id ?? null, predecessorId: null });
  const related = await relatives(tx, project, predecessors);
  for (const trace of related) if (!before.has(trace.id)) before.set(trace.id, trace);
  for (const trace of chain(project, related, predecessors, new Set(parts.keys()))) after.set(trace.id, trace);

  const changed = new Set(traces.map((trace) => trace.id));
  const moved = [...after.values()].filter(({ id, conversationId, predecessorId }) => {
    const old = before.get(id);
    return !changed.has(id) && (old?.conversationId !== conversationId || old.predecessorId !== predecessorId);
  });
  await saveTraces(
    tx,
    project.id,
    traces.map((trace) => ({ ...trace, ...(after.get(trace.id) as Membership) })),
  );
  await saveMoves(tx, project, moved);
  const routed = [...traces, ...moved].map(
    ({ id }): Routed => ({
      id,
      from: before.get(id)?.conversationId ?? null,
      to: after.get(id)?.conversationId ?? null,
    }),
  );
  return { routed, parts: new Map([...parts.values()].map(({ id, part }) => [id, part])) };
}

/** Every stored trace that shares a conversation with one of these traces or their predecessors. */
async function relatives(tx: Db, project: Project, predecessors: Map<string, string | null>): Promise<Membership[]> {
  const direct = await membershipsOf(tx, project.id, distinct([...predecessors].flat()));
  if (direct.length === 0) return [];
  const loose = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM conversations
    WHERE id = ANY(${distinct(direct.map((trace) => trace.conversationId))}::text[]) AND session_key IS NULL`;
  return membersOf(
    tx,
    loose.map(({ id }) => id),
  );
}

/** Traces without a session id take their conversation's id from the first of their chain. */
function chain(project: Project, related: Membership[], changes: Map<string, string | null>, inSession: Set<string>) {
  const unchanged = related.filter(({ id }) => !inSession.has(id));
  const predecessors = new Map([...unchanged.map(({ id, predecessorId }) => [id, predecessorId] as const), ...changes]);
  const firsts = new Map<string, string>();
  return [...predecessors].map(([id, predecessorId]): Membership => {
    const path = new Set([id]);
    let first = id;
    for (let next = predecessorId; next && !path.has(next); next = predecessors.get(first) ?? null) {
      first = firsts.get(next) ?? next;
      path.add(next);
    }
    for (const passed of path) firsts.set(passed, first);
    return { id, predecessorId, conversationId: idFrom(project.name, "trace", first) };
  });
}

async function saveMoves(tx: Db, project: Project, moved: Membership[]): Promise<void> {
  if (moved.length === 0) return;
  const rows = rowsOf(moved, {
    id: ["text", (trace) => trace.id],
    conversation_id: ["text", (trace) => trace.conversationId],
    predecessor_id: ["text", (trace) => trace.predecessorId],
  });
  await tx.$executeRaw`
    UPDATE traces t SET conversation_id = n.conversation_id, predecessor_id = n.predecessor_id FROM (${rows}) n
    WHERE t.project_id = ${project.id} AND t.id = n.id`;
}
