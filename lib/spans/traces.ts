import { upsertInto } from "@/lib/db/bulk";
import type { Db } from "@/lib/db/client";
import type { Digest } from "@/lib/dialects/digest";
import { cleanName } from "@/lib/text/clean";
import { compare, extentOf } from "./time";

/** What a trace's row says about its spans. It is derived afresh each time, so a re-sent span cannot inflate it. */
export type TraceFacts = {
  id: string;
  name: string;
  service: string | undefined;
  startNs: bigint;
  startedAt: Date;
  durationMs: number | null;
  spanCount: number;
  errorCount: number;
  /** In order of start. */
  digests: Digest[];
};

/** Where a trace belongs. */
export type Membership = { id: string; conversationId: string | null; predecessorId: string | null };

export function describeTrace(id: string, digests: Digest[]): TraceFacts {
  const spans = digests
    .map((digest) => ({ digest, start: BigInt(digest.startNs), end: BigInt(digest.endNs) }))
    .sort((a, b) => compare(a.start, b.start) || compare(a.digest.id, b.digest.id));
  const ids = new Set<string | undefined>(digests.map((digest) => digest.id));
  const top = spans.find(({ digest }) => !digest.parentId) ?? spans.find(({ digest }) => !ids.has(digest.parentId));
  const { name = "", service } = (top ?? spans[0])?.digest ?? {};
  return {
    id,
    name: cleanName(name),
    service: service && cleanName(service),
    // Beyond the year 2116 it wraps, which leaves room to add to it in a signed column.
    startNs: BigInt.asUintN(62, spans[0]?.start ?? 0n),
    ...extentOf(spans),
    spanCount: digests.length,
    errorCount: digests.filter((digest) => digest.error !== undefined).length,
    digests: spans.map(({ digest }) => digest),
  };
}

export async function saveTraces(tx: Db, projectId: number, traces: (TraceFacts & Membership)[]): Promise<void> {
  await tx.$executeRaw(
    upsertInto("traces", ["id", "project_id"], traces, {
      id: ["text", (trace) => trace.id],
      project_id: ["int", () => projectId],
      name: ["text", (trace) => trace.name],
      service: ["text", (trace) => trace.service],
      started_at: ["timestamptz", (trace) => trace.startedAt],
      duration_ms: ["float8", (trace) => trace.durationMs],
      span_count: ["int", (trace) => trace.spanCount],
      error_count: ["int", (trace) => trace.errorCount],
      conversation_id: ["text", (trace) => trace.conversationId],
      predecessor_id: ["text", (trace) => trace.predecessorId],
    }),
  );
}

export async function membershipsOf(tx: Db, projectId: number, traceIds: string[]): Promise<Membership[]> {
  if (traceIds.length === 0) return [];
  return tx.$queryRaw`
    SELECT id, conversation_id AS "conversationId", predecessor_id AS "predecessorId" FROM traces
    WHERE project_id = ${projectId} AND id = ANY(${traceIds}::text[])`;
}

export type Member = Membership & { conversationId: string; spanCount: number };

/** The traces of these conversations. */
export async function membersOf(tx: Db, conversationIds: string[]): Promise<Member[]> {
  if (conversationIds.length === 0) return [];
  return tx.$queryRaw`
    SELECT id, conversation_id AS "conversationId", predecessor_id AS "predecessorId", span_count AS "spanCount"
    FROM traces WHERE conversation_id = ANY(${conversationIds}::text[])`;
}
