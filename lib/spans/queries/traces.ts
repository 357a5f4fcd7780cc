import { z } from "zod";
import { type Page, type Paging, readCursor, timeAndId, toPage } from "@/lib/api/paging";
import { db, type Prisma } from "@/lib/db/client";
import { containing } from "@/lib/db/like";
import type { Project } from "@/lib/projects/schema";
import { clean } from "@/lib/text/clean";
import type { TraceSummary } from "../schema";

export const traceFilterSchema = z.object({
  conversation_id: z.string().max(32).optional(),
  errors: z.stringbool().optional().describe("With or without a failed span"),
  q: z.string().max(256).optional().describe("A substring of the trace's name"),
});

export async function listTraces(
  project: Project,
  { conversation_id, errors, q, limit, cursor }: z.infer<typeof traceFilterSchema> & Paging,
): Promise<Page<TraceSummary>> {
  const where: Prisma.TraceWhereInput = {
    projectId: project.id,
    conversationId: conversation_id && clean(conversation_id),
    errorCount: errors === undefined ? undefined : errors ? { gt: 0 } : 0,
    // Prisma adds the outer % itself and escapes nothing.
    name: q === undefined ? undefined : { contains: containing(clean(q)).slice(1, -1), mode: "insensitive" },
  };
  const [startedAt, id] = readCursor(cursor, timeAndId) ?? [];
  const older = startedAt && {
    startedAt: { lte: startedAt },
    OR: [{ startedAt: { lt: startedAt } }, { id: { lt: id } }],
  };
  const [rows, total] = await Promise.all([
    db().trace.findMany({
      where: { ...where, ...older },
      orderBy: [{ startedAt: "desc" }, { id: "desc" }],
      take: limit + 1,
    }),
    db().trace.count({ where }),
  ]);
  return toPage(rows.map(summaryOf), limit, total, (trace) => [trace.started_at, trace.id]);
}

export async function findTrace(project: Project, id: string): Promise<TraceSummary | undefined> {
  const row = await db().trace.findFirst({ where: { id, projectId: project.id } });
  return row ? summaryOf(row) : undefined;
}

function summaryOf(row: Prisma.TraceModel): TraceSummary {
  return {
    id: row.id,
    name: row.name,
    service: row.service,
    started_at: row.startedAt.toISOString(),
    duration_ms: row.durationMs,
    span_count: row.spanCount,
    error_count: row.errorCount,
    conversation_id: row.conversationId,
  };
}
