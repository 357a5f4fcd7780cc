import { rowsOf, upsertInto } from "@/lib/db/bulk";
import type { Db } from "@/lib/db/client";
import { type Digest, digestSpan, READER_VERSION } from "@/lib/dialects/digest";
import { pacer } from "@/lib/jobs/pace";
import { distinct, groupBy } from "@/lib/lists/group";
import { readSpan } from "@/lib/otlp/span";
import { DIGEST_COLUMNS, type InProject, prepareSpan, READ_COLUMNS } from "./prepare";
import { storedSpans } from "./stored";

type SpanKey = { traceId: string; id: string };

/** The digests of these traces, by trace id. Those that were dropped, or are an older reader's, are made again. */
export async function loadDigests(tx: Db, projectId: number, traceIds: string[]): Promise<Map<string, Digest[]>> {
  if (traceIds.length === 0) return new Map();
  const rows = await tx.$queryRaw<{ trace_id: string; id: string; body: string | null }[]>`
    SELECT s.trace_id, s.id, d.body FROM spans s
    LEFT JOIN LATERAL (
      SELECT body FROM span_digests
      WHERE trace_id = s.trace_id AND project_id = s.project_id AND span_id = s.id AND version = ${READER_VERSION}
      LIMIT 1) d ON true
    WHERE s.project_id = ${projectId} AND s.trace_id = ANY(${traceIds}::text[])`;
  const kept = rows.flatMap(({ body }) => (body === null ? [] : [JSON.parse(body) as Digest]));
  const missing = rows.flatMap(({ trace_id, id, body }) => (body === null ? [{ traceId: trace_id, id }] : []));
  return groupBy([...kept, ...(await digestAgain(tx, projectId, missing, false))], (digest) => digest.traceId);
}

/** Reads spans from storage and saves their new digests, so that no later turn has to. */
export async function digestAgain(tx: Db, projectId: number, keys: SpanKey[], withContext: boolean): Promise<Digest[]> {
  if (keys.length === 0) return [];
  const wanted = new Set(keys.map(({ traceId, id }) => traceId + id));
  const digests: Digest[] = [];
  const rows: InProject[] = [];
  const pace = pacer();
  for await (const { traceId, id, envelope } of storedSpans(tx, projectId, distinct(keys.map((key) => key.traceId)))) {
    if (!wanted.has(traceId + id)) continue;
    const span = readSpan(envelope);
    const digest = digestSpan(span, withContext);
    digests.push(digest);
    rows.push({ ...prepareSpan(span, digest), projectId });
    if (pace.due()) await pace.pause();
  }
  await tx.$executeRaw(upsertInto("span_digests", ["trace_id", "project_id", "span_id"], rows, DIGEST_COLUMNS));
  await tx.$executeRaw`
    UPDATE spans s SET kind = n.kind, failed = n.failed, model = n.model,
      input_tokens = n.input_tokens, output_tokens = n.output_tokens
    FROM (${rowsOf(rows, READ_COLUMNS)}) n
    WHERE s.trace_id = n.trace_id AND s.project_id = n.project_id AND s.id = n.id
      AND (s.kind, s.failed, s.model, s.input_tokens, s.output_tokens)
        IS DISTINCT FROM (n.kind, n.failed, n.model, n.input_tokens, n.output_tokens)`;
  return digests;
}
