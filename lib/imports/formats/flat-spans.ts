import { isExactNumber, isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { listOf, objectOf, textOf } from "@/lib/json/fields";

/** A span as Python programs dump it, OpenTelemetry's console exporter among them: plain ids and attribute maps. */
export function isFlatSpan(record: JsonObject): boolean {
  const ids = { ...record, ...objectOf(record.context) };
  return ids.trace_id !== undefined && ids.span_id !== undefined && record.start_time !== undefined;
}

/** The span as an item of OTLP/JSON's `resourceSpans`. */
export function resourceOfFlatSpan(record: JsonObject): JsonObject {
  const ids = { ...record, ...objectOf(record.context) };
  const status = objectOf(record.status);
  const code = textOf(status.code ?? status.status_code)?.replace(/^(STATUS_CODE_|StatusCode\.)/, "");
  const kind = /(INTERNAL|SERVER|CLIENT|PRODUCER|CONSUMER)$/.exec(textOf(record.kind) ?? "");
  const span = {
    traceId: ids.trace_id ?? null,
    spanId: ids.span_id ?? null,
    parentSpanId: record.parent_span_id ?? record.parent_id ?? null,
    name: record.name ?? null,
    kind: kind && `SPAN_KIND_${kind[0]}`,
    startTimeUnixNano: nanoseconds(record.start_time),
    endTimeUnixNano: nanoseconds(record.end_time),
    attributes: keyValues(record.attributes),
    events: listOf(record.events ?? record.span_events).map((item) => {
      const { name, event_name, timestamp, attributes } = objectOf(item);
      return {
        name: name ?? event_name ?? null,
        timeUnixNano: nanoseconds(timestamp),
        attributes: keyValues(attributes),
      };
    }),
    links: listOf(record.links).map((item) => {
      const { trace_id = null, span_id = null } = { ...objectOf(item), ...objectOf(objectOf(item).context) };
      return { traceId: trace_id, spanId: span_id, attributes: keyValues(objectOf(item).attributes) };
    }),
    status: {
      code: code === undefined ? null : /^\d$/.test(code) ? code : `STATUS_CODE_${code.toUpperCase()}`,
      message: status.description ?? status.message ?? null,
    },
  };
  const { name = null, version = null } = objectOf(record.scope ?? record.instrumentation_scope);
  return {
    resource: { attributes: keyValues(objectOf(record.resource).attributes ?? record.resource) },
    scopeSpans: [{ scope: { name, version }, spans: [span] }],
  };
}

/** `Date` stops at milliseconds, and spans are ordered by less. What is not a time is left for OTLP's reader to name. */
function nanoseconds(time: Json | undefined): Json {
  const [, whole, fraction = "", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d)(?:\.(\d{1,9}))?(Z|[+-]\d\d:\d\d)?$/.exec(textOf(time) ?? "") ?? [];
  const milliseconds = Date.parse(`${whole?.replace(" ", "T")}${zone}`);
  if (whole === undefined || Number.isNaN(milliseconds)) return time ?? null;
  return String(BigInt(milliseconds) * 1_000_000n + BigInt(fraction.padEnd(9, "0")));
}

function keyValues(attributes: Json | undefined): Json {
  if (Array.isArray(attributes)) return attributes;
  return Object.entries(objectOf(attributes)).map(([key, value]) => ({ key, value: anyValue(value) }));
}

function anyValue(value: Json): JsonObject {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "boolean") return { boolValue: value };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (isJsonObject(value)) return { kvlistValue: { values: keyValues(value) } };
  if (value === null) return {};
  const digits = isExactNumber(value) ? value.digits : String(value);
  if (!/^-?\d+$/.test(digits)) return { doubleValue: value };
  return BigInt.asIntN(64, BigInt(digits)) === BigInt(digits) ? { intValue: digits } : { stringValue: digits };
}
