/** An OTLP writer of its own, so that the traffic owes nothing to the code that it measures. */

/** Numbers are non-negative integers. */
export type Attributes = Record<string, string | number>;

/** Times are milliseconds since 1970. */
export type Span = {
  traceId: string;
  spanId: string;
  parentSpanId?: string;
  name: string;
  start: number;
  end: number;
  attributes: Attributes;
  error?: string;
};

const [KIND_INTERNAL, STATUS_OK, STATUS_ERROR] = [1, 1, 2];

function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = value;
  for (; rest > 127; rest = Math.floor(rest / 128)) bytes.push((rest % 128) | 128);
  return Buffer.from([...bytes, rest]);
}

function nested(field: number, ...parts: Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([varint(field * 8 + 2), varint(length), ...parts]);
}

const uint = (field: number, value: number): Buffer => Buffer.concat([varint(field * 8), varint(value)]);
const string = (field: number, text: string): Buffer => nested(field, Buffer.from(text));
const id = (field: number, hex: string): Buffer => nested(field, Buffer.from(hex, "hex"));

function nanos(field: number, ms: number): Buffer {
  const bytes = Buffer.alloc(9, field * 8 + 1);
  bytes.writeBigUInt64LE(BigInt(ms) * 1_000_000n, 1);
  return bytes;
}

function keyValues(field: number, attributes: Attributes): Buffer[] {
  return Object.entries(attributes).map(([key, value]) =>
    nested(field, string(1, key), nested(2, typeof value === "string" ? string(1, value) : uint(3, value))),
  );
}

function outcome({ end, error }: Span): Buffer[] {
  if (!error) return [nested(15, uint(3, STATUS_OK))];
  const exception = keyValues(3, { "exception.type": "TimeoutError", "exception.message": error });
  return [
    nested(11, nanos(1, end), string(2, "exception"), ...exception),
    nested(15, string(2, error), uint(3, STATUS_ERROR)),
  ];
}

function encodeSpan(span: Span): Buffer {
  return nested(
    2,
    id(1, span.traceId),
    id(2, span.spanId),
    ...(span.parentSpanId ? [id(4, span.parentSpanId)] : []),
    string(5, span.name),
    uint(6, KIND_INTERNAL),
    nanos(7, span.start),
    nanos(8, span.end),
    ...keyValues(9, span.attributes),
    ...outcome(span),
  );
}

/** One ExportTraceServiceRequest. */
export function encodeRequest(spans: Span[]): Buffer {
  const resource = nested(
    1,
    ...keyValues(1, { "service.name": "agent-traffic", "telemetry.sdk.name": "opentelemetry" }),
  );
  const scope = nested(1, string(1, "openinference.instrumentation.openai"), string(2, "0.1.30"));
  return nested(1, resource, nested(2, scope, ...spans.map(encodeSpan)));
}
