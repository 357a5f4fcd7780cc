type SpanName = { trace_id: string; span_id: string };

/** A span id is unique only within its trace. */
export function spanKey({ trace_id, span_id }: SpanName): string {
  return `${trace_id}-${span_id}`;
}

export function splitSpanKey(key: string): SpanName {
  const [trace_id = "", span_id = ""] = key.split("-");
  return { trace_id, span_id };
}
