import { z } from "zod";
import { hexId, type Page, type Paging, readCursor, toPage } from "@/lib/api/paging";
import { db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import type { SpanRow } from "../schema";
import { durationMs } from "../time";

type Stored = Omit<SpanRow, "duration_ms"> & { trace_id: string; end_ns: string };

const nanoseconds = z.string().refine((digits) => /^\d{1,19}$/.test(digits) && BigInt(digits) < 2n ** 63n);

/** The spans of these traces for a waterfall, by start and then by id. */
export async function listSpans(
  project: Project,
  traceIds: string[],
  { limit, cursor }: Paging,
): Promise<Page<SpanRow & { trace_id: string }>> {
  const after = readCursor(cursor, z.tuple([nanoseconds, hexId, hexId]));
  const own = Prisma.sql`FROM spans s WHERE project_id = ${project.id} AND trace_id = ANY(${traceIds}::text[])`;
  const later = after
    ? Prisma.sql`AND (start_ns, id, trace_id) > (${after[0]}::text::bigint, ${after[1]}, ${after[2]})`
    : Prisma.empty;
  const [rows, [{ total }]] = await Promise.all([
    db().$queryRaw<Stored[]>`
      SELECT trace_id, id, parent_id, name, kind, start_ns::text, end_ns::text, failed, model, input_tokens, output_tokens
      ${own} ${later} ORDER BY s.start_ns, id, trace_id LIMIT ${limit + 1}`,
    db().$queryRaw<[{ total: number }]>`SELECT count(*)::int AS total ${own}`,
  ]);
  const spans = rows.map(({ end_ns, ...row }) => ({
    ...row,
    duration_ms: durationMs(BigInt(row.start_ns), BigInt(end_ns)) ?? null,
  }));
  return toPage(spans, limit, total, (span) => [span.start_ns, span.id, span.trace_id]);
}
