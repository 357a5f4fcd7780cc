import type { Db } from "@/lib/db/client";
import { distinct, groupBy } from "@/lib/lists/group";
import { openRequest } from "@/lib/otlp/envelope";
import { type LogRecord, readLog } from "@/lib/otlp/log";
import type { Span } from "@/lib/otlp/span";
import { fingerprint } from "@/lib/text/hash";
import { decompress } from "./codec";
import { compare } from "./time";

/** One span's log records from one request. */
type Batch = { key: string; raw_size: number; data: Uint8Array };

/** By trace id followed by span id. A span with no logs is absent. */
export async function countLogBatches(client: Db, projectId: number, traceIds: string[]): Promise<Map<string, number>> {
  const rows = await client.$queryRaw<{ key: string; count: number }[]>`
    SELECT trace_id || span_id AS key, count(*)::int AS count FROM logs
    WHERE project_id = ${projectId} AND trace_id = ANY(${traceIds}::text[]) GROUP BY trace_id, span_id`;
  return new Map(rows.map(({ key, count }) => [key, count]));
}

/** By trace id followed by span id, in order of arrival. */
export async function loadLogs(client: Db, projectId: number, spans: { traceId: string; id: string }[]) {
  const rows = await client.$queryRaw<Batch[]>`
    SELECT trace_id || span_id AS key, raw_size, data FROM logs
    WHERE project_id = ${projectId} AND trace_id = ANY(${distinct(spans.map((span) => span.traceId))}::text[])
      AND trace_id || span_id = ANY(${spans.map((span) => span.traceId + span.id)}::text[])
    ORDER BY received_at, hash`;
  return groupBy(rows, (row) => row.key);
}

/** The span with its log records as further events, so that a dialect reads both alike. */
export async function withLogs(span: Span, batches: Batch[] = []): Promise<{ span: Span; batches?: number }> {
  if (batches.length === 0) return { span };
  const records = new Map<string, LogRecord>();
  for (const { data, raw_size } of batches) {
    // A user may say the same thing twice, so equal records within a batch all count. Across batches they are re-sent.
    const seen = new Map<string, number>();
    for (const envelope of openRequest(await decompress(data, raw_size))) {
      const hash = fingerprint(envelope.bytes);
      seen.set(hash, (seen.get(hash) ?? 0) + 1);
      records.set(`${hash} ${seen.get(hash)}`, readLog(envelope));
    }
  }
  // Records have no sequence number, and a whole history often shares one millisecond: ties stay in order of arrival.
  const ordered = [...records.values()].sort(
    (a, b) => compare(a.timeNs, b.timeNs) || compare(a.observedNs, b.observedNs),
  );
  return { span: { ...span, events: [...span.events, ...ordered] }, batches: batches.length };
}
