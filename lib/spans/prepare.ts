import type { Columns } from "@/lib/db/bulk";
import { type Digest, digestSpan, READER_VERSION } from "@/lib/dialects/digest";
import type { Span } from "@/lib/otlp/span";
import { cleanName } from "@/lib/text/clean";
import type { SpanKind } from "./schema";

/** A span's columns and its digest, small enough to hold for a whole request. */
export type Prepared = {
  traceId: string;
  id: string;
  parentId: string | undefined;
  name: string;
  kind: SpanKind;
  startNs: bigint;
  endNs: bigint;
  failed: boolean;
  model: string | undefined;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
  sessionId: string | undefined;
  digest: string;
};

/** OTLP's times are unsigned and Postgres's are not. */
const MAX_NS = 2n ** 63n - 1n;

export function prepareSpan(span: Span, digest: Digest = digestSpan(span)): Prepared {
  const { call } = digest;
  return {
    traceId: span.traceId,
    id: span.id,
    parentId: span.parentId,
    name: cleanName(span.name),
    kind: digest.kind,
    startNs: span.startNs > MAX_NS ? MAX_NS : span.startNs,
    endNs: span.endNs > MAX_NS ? MAX_NS : span.endNs,
    failed: digest.error !== undefined,
    model: call?.model && cleanName(call.model),
    inputTokens: call?.usage?.input_tokens,
    outputTokens: call?.usage?.output_tokens,
    sessionId: digest.sessionId,
    digest: JSON.stringify(digest),
  };
}

export type InProject = Prepared & { projectId: number };

/** The columns that depend on how well a dialect reads the span, after its key. */
export const READ_COLUMNS: Columns<InProject> = {
  trace_id: ["text", (span) => span.traceId],
  project_id: ["int", (span) => span.projectId],
  id: ["text", (span) => span.id],
  kind: ["text", (span) => span.kind],
  failed: ["boolean", (span) => span.failed],
  model: ["text", (span) => span.model],
  input_tokens: ["int", (span) => span.inputTokens],
  output_tokens: ["int", (span) => span.outputTokens],
};

export const SPAN_COLUMNS: Columns<InProject> = {
  ...READ_COLUMNS,
  parent_id: ["text", (span) => span.parentId],
  name: ["text", (span) => span.name],
  start_ns: ["bigint", (span) => span.startNs],
  end_ns: ["bigint", (span) => span.endNs],
};

export const DIGEST_COLUMNS: Columns<InProject> = {
  trace_id: ["text", (span) => span.traceId],
  project_id: ["int", (span) => span.projectId],
  span_id: ["text", (span) => span.id],
  version: ["int", () => READER_VERSION],
  body: ["long text", (span) => span.digest],
};
