import { parseValue } from "@/lib/conversations/outcome";
import { db } from "@/lib/db/client";
import { readDialect } from "@/lib/dialects";
import { digestSpan } from "@/lib/dialects/digest";
import { readSettings } from "@/lib/dialects/settings";
import { readSpan, type Span } from "@/lib/otlp/span";
import type { Project } from "@/lib/projects/schema";
import { loadLogs, withLogs } from "../logs";
import type { SpanDetail } from "../schema";
import { storedSpans } from "../stored";
import { durationMs } from "../time";

export async function readSpanDetail(project: Project, traceId: string, id: string): Promise<SpanDetail | undefined> {
  for await (const stored of storedSpans(db(), project.id, [traceId])) {
    if (stored.id !== id) continue;
    const logs = await loadLogs(db(), project.id, [stored]);
    return detailOf((await withLogs(readSpan(stored.envelope), logs.get(traceId + id))).span);
  }
  return undefined;
}

function detailOf(span: Span): SpanDetail {
  const { kind, error, call, unreadable } = digestSpan(span);
  const reading = unreadable ? undefined : readDialect(span);
  const io = reading?.kind === "model" ? undefined : reading;
  return {
    id: span.id,
    trace_id: span.traceId,
    parent_id: span.parentId ?? null,
    name: span.name,
    kind,
    start_ns: String(span.startNs),
    duration_ms: durationMs(span.startNs, span.endNs) ?? null,
    failed: error !== undefined,
    error: error ?? null,
    model: call?.model ?? null,
    input_tokens: call?.usage?.input_tokens ?? null,
    output_tokens: call?.usage?.output_tokens ?? null,
    model_call:
      reading?.kind === "model"
        ? {
            input: reading.history,
            output: reading.reply ?? null,
            tools: reading.tools,
            settings: readSettings(span),
            usage: reading.usage ?? null,
          }
        : null,
    input: io?.input && parseValue(io.input),
    output: io?.output && parseValue(io.output),
    attributes: span.attributes.entries(),
    dropped_attributes_count: span.droppedAttributes,
    events: span.events.map(({ name, timeNs, attributes, body }) => ({
      name,
      time_ns: String(timeNs),
      attributes: [...(body === undefined ? [] : [{ key: "body", value: body }]), ...attributes.entries()],
    })),
    links: span.links.map(({ traceId, spanId, attributes }) => ({
      trace_id: traceId,
      span_id: spanId,
      attributes: attributes.entries(),
    })),
    resource: span.resource.entries(),
    scope: span.scope,
  };
}
