import { insertInto } from "@/lib/db/bulk";
import { db, transaction } from "@/lib/db/client";
import { distinct, groupBy } from "@/lib/lists/group";
import { type Envelope, sealRequest } from "@/lib/otlp/envelope";
import { ensureProjects } from "@/lib/projects/store";
import { fingerprint } from "@/lib/text/hash";
import { addToBacklog } from "./backlog";
import { compress } from "./codec";
import { compare } from "./time";

export type LogArrival = { project: string; traceId: string; spanId: string; envelope: Envelope };
type Batch = LogArrival & { hash: string; raw: Buffer; count: number };

/** The records of each span, in one order so that writers cannot deadlock. */
function batchBySpan(arrivals: LogArrival[]): Batch[] {
  const bySpan = groupBy(arrivals, (record) => record.traceId + record.spanId + record.project);
  return [...bySpan]
    .sort(([a], [b]) => compare(a, b))
    .map(([, records]) => {
      const raw = sealRequest(records.map((record) => record.envelope));
      return { ...(records[0] as LogArrival), hash: fingerprint(raw), raw, count: records.length };
    });
}

const recordsIn = (batches: Batch[]): number => batches.reduce((sum, batch) => sum + batch.count, 0);

/** Commits log records, whether or not their spans have come, marks their traces as changed, and counts the new. */
export async function storeLogs(arrivals: LogArrival[]): Promise<number> {
  const batches: (Batch & { data: Buffer })[] = [];
  for (const batch of batchBySpan(arrivals)) batches.push({ ...batch, data: await compress(batch.raw, "packed") });
  if (batches.length === 0) return 0;
  const added = await transaction(async (tx) => {
    const idOf = await ensureProjects(tx, batches);
    const insert = insertInto("logs", batches, {
      trace_id: ["text", (batch) => batch.traceId],
      project_id: ["int", idOf],
      span_id: ["text", (batch) => batch.spanId],
      hash: ["text", (batch) => batch.hash],
      raw_size: ["int", (batch) => batch.raw.length],
      data: ["bytea", (batch) => batch.data],
    });
    return tx.$queryRaw<{ hash: string }[]>`
      WITH added AS (${insert} ON CONFLICT DO NOTHING RETURNING trace_id, project_id, hash),
      marked AS (
        INSERT INTO trace_changes (trace_id, project_id, span_count, group_key)
        SELECT trace_id, project_id, 1, trace_id FROM added)
      SELECT hash FROM added`;
  });
  addToBacklog(added.length);
  const hashes = new Set(added.map(({ hash }) => hash));
  return recordsIn(batches.filter(({ hash }) => hashes.has(hash)));
}

/** What `storeLogs` would count, if the batches in `seen` were stored too. It adds these to `seen`. */
export async function countNewLogs(projectId: number, arrivals: LogArrival[], seen: Set<string>): Promise<number> {
  const batches = batchBySpan(arrivals);
  const stored = await db().log.findMany({
    where: { projectId, traceId: { in: distinct(batches.map((batch) => batch.traceId)) } },
    select: { hash: true },
  });
  for (const { hash } of stored) seen.add(hash);
  const fresh = batches.filter(({ hash }) => !seen.has(hash));
  for (const { hash } of fresh) seen.add(hash);
  return recordsIn(fresh);
}
