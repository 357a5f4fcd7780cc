import { sessionKey } from "@/lib/conversations/row";
import type { Db } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { compare } from "@/lib/spans/time";
import type { TraceFacts } from "@/lib/spans/traces";
import { idFrom } from "@/lib/text/hash";

/** A session goes on in a new conversation once it has this many spans. A trace is never split. */
export const SPANS_PER_PART = 5000;

export type InSession = TraceFacts & { sessionId: string; conversationId: string | null };
type Part = { id: string; key: string; part: number; spans: number; from: number; to: number };

/** The conversation of each trace that has a session id, by trace id. */
export async function placeInSessions(tx: Db, project: Project, traces: InSession[]): Promise<Map<string, Part>> {
  const placed = new Map<string, Part>();
  if (traces.length === 0) return placed;
  const sessions = groupBy(traces, (trace) => sessionKey(project.name, trace.sessionId));
  const known = await tx.$queryRaw<Part[]>`
    SELECT id, session_key AS key, part, span_count AS spans, extract(epoch FROM started_at)::float8 * 1000 AS "from",
      extract(epoch FROM started_at)::float8 * 1000 + coalesce(duration_ms, 0) AS "to"
    FROM conversations WHERE session_key = ANY(${[...sessions.keys()]}::text[]) AND source = 'traces' ORDER BY part`;
  const partsOf = groupBy(known, (part) => part.key);
  for (const [key, own] of sessions) {
    const parts = partsOf.get(key) ?? [];
    for (const trace of own.sort((a, b) => compare(a.startNs, b.startNs))) {
      placed.set(trace.id, parts.find(({ id }) => id === trace.conversationId) ?? join(parts, key, trace));
    }
  }
  return placed;
}

function join(parts: Part[], key: string, trace: TraceFacts): Part {
  const start = trace.startedAt.getTime();
  const last = parts.at(-1);
  if (!last || (last.spans >= SPANS_PER_PART && start > last.to)) {
    const part = last ? last.part + 1 : 0;
    parts.push({ id: part === 0 ? key : idFrom(key, part), key, part, spans: 0, from: start, to: start });
  }
  const chosen = parts.findLast((part) => part.from <= start) ?? (parts[0] as Part);
  chosen.spans += trace.spanCount;
  chosen.to = Math.max(chosen.to, start);
  return chosen;
}
