/** The OTLP messages, by their JSON names and field numbers (opentelemetry-proto v1), and the `google.rpc` ones. */
export type Scalar = "text" | "bytes" | "id" | "bool" | "uint32" | "enum" | "int64" | "fixed32" | "fixed64" | "double";

// A "list" suffix marks a repeated field.
const MESSAGES = {
  TracesRequest: { resourceSpans: [1, "ResourceSpans", "list"] },
  ResourceSpans: { resource: [1, "Resource"], scopeSpans: [2, "ScopeSpans", "list"], schemaUrl: [3, "text"] },
  ScopeSpans: { scope: [1, "Scope"], spans: [2, "Span", "list"], schemaUrl: [3, "text"] },
  Span: {
    traceId: [1, "id"],
    spanId: [2, "id"],
    traceState: [3, "text"],
    parentSpanId: [4, "id"],
    name: [5, "text"],
    kind: [6, "enum"],
    startTimeUnixNano: [7, "fixed64"],
    endTimeUnixNano: [8, "fixed64"],
    attributes: [9, "KeyValue", "list"],
    droppedAttributesCount: [10, "uint32"],
    events: [11, "Event", "list"],
    droppedEventsCount: [12, "uint32"],
    links: [13, "Link", "list"],
    droppedLinksCount: [14, "uint32"],
    status: [15, "Status"],
    flags: [16, "fixed32"],
  },
  Event: {
    timeUnixNano: [1, "fixed64"],
    name: [2, "text"],
    attributes: [3, "KeyValue", "list"],
    droppedAttributesCount: [4, "uint32"],
  },
  Link: {
    traceId: [1, "id"],
    spanId: [2, "id"],
    traceState: [3, "text"],
    attributes: [4, "KeyValue", "list"],
    droppedAttributesCount: [5, "uint32"],
    flags: [6, "fixed32"],
  },
  Status: { message: [2, "text"], code: [3, "enum"] },
  LogsRequest: { resourceLogs: [1, "ResourceLogs", "list"] },
  ResourceLogs: { resource: [1, "Resource"], scopeLogs: [2, "ScopeLogs", "list"], schemaUrl: [3, "text"] },
  ScopeLogs: { scope: [1, "Scope"], logRecords: [2, "LogRecord", "list"], schemaUrl: [3, "text"] },
  LogRecord: {
    timeUnixNano: [1, "fixed64"],
    severityNumber: [2, "enum"],
    severityText: [3, "text"],
    body: [5, "AnyValue"],
    attributes: [6, "KeyValue", "list"],
    droppedAttributesCount: [7, "uint32"],
    flags: [8, "fixed32"],
    traceId: [9, "id"],
    spanId: [10, "id"],
    observedTimeUnixNano: [11, "fixed64"],
    eventName: [12, "text"],
  },
  Resource: {
    attributes: [1, "KeyValue", "list"],
    droppedAttributesCount: [2, "uint32"],
    entityRefs: [3, "EntityRef", "list"],
  },
  EntityRef: {
    schemaUrl: [1, "text"],
    type: [2, "text"],
    idKeys: [3, "text", "list"],
    descriptionKeys: [4, "text", "list"],
  },
  Scope: {
    name: [1, "text"],
    version: [2, "text"],
    attributes: [3, "KeyValue", "list"],
    droppedAttributesCount: [4, "uint32"],
  },
  KeyValue: { key: [1, "text"], value: [2, "AnyValue"] },
  AnyValue: {
    stringValue: [1, "text"],
    boolValue: [2, "bool"],
    intValue: [3, "int64"],
    doubleValue: [4, "double"],
    arrayValue: [5, "ArrayValue"],
    kvlistValue: [6, "KeyValueList"],
    bytesValue: [7, "bytes"],
  },
  ArrayValue: { values: [1, "AnyValue", "list"] },
  KeyValueList: { values: [1, "KeyValue", "list"] },
  TracesResponse: { partialSuccess: [1, "TracesPartialSuccess"] },
  TracesPartialSuccess: { rejectedSpans: [1, "int64"], errorMessage: [2, "text"] },
  LogsResponse: { partialSuccess: [1, "LogsPartialSuccess"] },
  LogsPartialSuccess: { rejectedLogRecords: [1, "int64"], errorMessage: [2, "text"] },
  MetricsResponse: {},
  RpcStatus: { code: [1, "enum"], message: [2, "text"], details: [3, "RpcAny", "list"] },
  RpcAny: { typeUrl: [1, "text"], value: [2, "bytes"] },
  RetryInfo: { retryDelay: [1, "Duration"] },
  Duration: { seconds: [1, "int64"] },
} as const;

type Messages = typeof MESSAGES;
export type MessageName = keyof Messages;

type Value<Type> = Type extends "bool"
  ? boolean
  : Type extends "int64" | "fixed64"
    ? bigint
    : Type extends "uint32" | "enum" | "fixed32" | "double"
      ? number
      : Buffer;

/** One level of a message. Text and inner messages stay bytes until someone needs them. */
export type Fields<Name extends MessageName> = {
  -readonly [Key in keyof Messages[Name]]?: Messages[Name][Key] extends readonly [number, infer Type, "list"]
    ? Value<Type>[]
    : Messages[Name][Key] extends readonly [number, infer Type]
      ? Value<Type>
      : never;
};

export type Field = { name: string; number: number; list: boolean; wireType: number } & (
  | { scalar: Scalar; message?: undefined }
  | { scalar?: undefined; message: MessageName }
);

const WIRE_TYPES: Record<string, number> = { bool: 0, uint32: 0, enum: 0, int64: 0, fixed64: 1, double: 1, fixed32: 5 };

function describe(message: Record<string, readonly [number, Scalar | MessageName, "list"?]>): (Field | undefined)[] {
  const fields: (Field | undefined)[] = [];
  for (const [name, [number, type, list]] of Object.entries(message)) {
    const kind = type in MESSAGES ? { message: type as MessageName } : { scalar: type as Scalar };
    fields[number] = { name, number, list: list !== undefined, wireType: WIRE_TYPES[type] ?? 2, ...kind };
  }
  return fields;
}

/** Each message's fields, indexed by field number. */
export const FIELDS = Object.fromEntries(
  Object.entries(MESSAGES).map(([name, message]) => [name, describe(message)]),
) as Record<MessageName, (Field | undefined)[]>;
