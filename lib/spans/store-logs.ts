import { insertInto } from "@/lib/db/bulk";
import { transaction } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import { type Envelope, sealRequest } from "@/lib/otlp/envelope";
import { ensureProjects } from "@/lib/projects/store";
import { fingerprint } from "@/lib/text/hash";
import { addToBacklog } from "./backlog";
import { compress } from "./codec";
import { compare } from "./time";

export type LogArrival = { project: string; traceId: string; spanId: string; envelope: Envelope };
type Batch = LogArrival & { hash: string; rawSize: number; data: Buffer };

/** Commits log records, whether or not their spans have come, and marks their traces as changed. */
export async function storeLogs(arrivals: LogArrival[]): Promise<void> {
  const bySpan = groupBy(arrivals, (record) => record.traceId + record.spanId + record.project);
  const batches: Batch[] = [];
  for (const [, records] of [...bySpan].sort(([a], [b]) => compare(a, b))) {
    const raw = sealRequest(records.map((record) => record.envelope));
    const data = await compress(raw, "packed");
    batches.push({ ...(records[0] as LogArrival), hash: fingerprint(raw), rawSize: raw.length, data });
  }
  if (batches.length === 0) return;
  const added = await transaction(async (tx) => {
    const idOf = await ensureProjects(tx, batches);
    const insert = insertInto("logs", batches, {
      trace_id: ["text", (batch) => batch.traceId],
      project_id: ["int", idOf],
      span_id: ["text", (batch) => batch.spanId],
      hash: ["text", (batch) => batch.hash],
      raw_size: ["int", (batch) => batch.rawSize],
      data: ["bytea", (batch) => batch.data],
    });
    return tx.$executeRaw`
      WITH added AS (${insert} ON CONFLICT DO NOTHING RETURNING trace_id, project_id)
      INSERT INTO trace_changes (trace_id, project_id, span_count, group_key)
      SELECT trace_id, project_id, 1, trace_id FROM added`;
  });
  addToBacklog(added);
}
