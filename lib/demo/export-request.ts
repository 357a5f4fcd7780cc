import type { Attributes, AttributeValue } from "@opentelemetry/api";
import type { VirtualSpan, VirtualTrace } from "./virtual-span";

function anyValue(value: AttributeValue | null | undefined): object {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === "number") return Number.isInteger(value) ? { intValue: value } : { doubleValue: value };
  return typeof value === "boolean" ? { boolValue: value } : { stringValue: value };
}

function keyValues(attributes: Attributes): object[] {
  return Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value: anyValue(value) },
  );
}

function encodeSpan({ traceId, id, parent, name, kind, start, now, attributes, error }: VirtualSpan): object {
  const [startTimeUnixNano, endTimeUnixNano] = [`${start}000000`, `${now}000000`];
  const exception = keyValues({ "exception.type": error?.type, "exception.message": error?.message });
  return {
    traceId,
    spanId: id,
    parentSpanId: parent?.id,
    name,
    // OTLP keeps 0 for "unspecified", so its kinds are the API's plus one.
    kind: kind + 1,
    startTimeUnixNano,
    endTimeUnixNano,
    attributes: keyValues(attributes),
    events: error && [{ name: "exception", timeUnixNano: endTimeUnixNano, attributes: exception }],
    status: error && { code: 2, message: error.message },
  };
}

/** An OTLP/JSON export request. */
export function exportRequest(traces: VirtualTrace[]): Buffer {
  const resourceSpans = traces.map(({ resource, root }) => ({
    resource: { attributes: keyValues(resource) },
    scopeSpans: [{ scope: { name: "toolmark-scripted-demo" }, spans: root.all().map(encodeSpan) }],
  }));
  return Buffer.from(JSON.stringify({ resourceSpans }));
}
