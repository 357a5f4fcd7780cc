import { isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { checkRequest } from "@/lib/otlp/check";
import { type Envelope, openRequest } from "@/lib/otlp/envelope";
import { protobufFromJson } from "@/lib/otlp/from-json";

/** The spans or the log records of one resource. Metrics are recognised only to say that they are not kept. */
export type Block = { signal: "spans" | "logs" | "metrics"; envelopes: Envelope[] };

/** The list of a request, in each spelling: the specification's, protobuf's own, and Tempo's. */
export const SIGNAL_LISTS = new Map<string, Block["signal"]>([
  ["resourceSpans", "spans"],
  ["resource_spans", "spans"],
  ["batches", "spans"],
  ["resourceLogs", "logs"],
  ["resource_logs", "logs"],
  ["resourceMetrics", "metrics"],
  ["resource_metrics", "metrics"],
]);

/** Tempo's API and Jaeger's put the request under a key. */
export function requestLists(record: JsonObject): [signal: Block["signal"], resources: Json[]][] {
  return [record, objectOf(record.trace), objectOf(record.result)].flatMap((request) =>
    [...SIGNAL_LISTS].flatMap(([key, signal]) => {
      const list = request[key];
      return Array.isArray(list) && holdsResources(key, list[0]) ? [[signal, list] as [typeof signal, Json[]]] : [];
    }),
  );
}

/** A chat log may have a field called `batches` too. */
export function holdsResources(key: string, first: Json | undefined): boolean {
  if (key !== "batches") return SIGNAL_LISTS.has(key);
  return Object.keys(objectOf(first)).some((field) =>
    /^(resource|scopeSpans|instrumentationLibrarySpans)$/.test(field),
  );
}

export function openBlock(signal: "spans" | "logs", request: Buffer): Block {
  checkRequest(signal === "spans" ? "TracesRequest" : "LogsRequest", request);
  return { signal, envelopes: openRequest(request) };
}

/** Throws a `Refusal` that names the field. */
export function readResource(signal: Block["signal"], resource: Json): Block {
  if (signal === "metrics") return { signal, envelopes: [] };
  const list = [respell(resource)];
  const request =
    signal === "spans"
      ? protobufFromJson("TracesRequest", { resourceSpans: list })
      : protobufFromJson("LogsRequest", { resourceLogs: list });
  return openBlock(signal, request);
}

const RENAMED = new Map([
  ["instrumentationLibrarySpans", "scopeSpans"],
  ["instrumentationLibraryLogs", "scopeLogs"],
  ["instrumentationLibrary", "scope"],
]);
const IDS = new Set(["traceId", "spanId", "parentSpanId"]);

/** Every key of OTLP/JSON is a field's name, as attributes are lists, so all can be respelled alike. */
function respell(value: Json): Json {
  if (Array.isArray(value)) return value.map(respell);
  if (!isJsonObject(value)) return value;
  const respelled: JsonObject = {};
  for (const [given, item] of Object.entries(value)) {
    const key = given.includes("_") ? given.replace(/_+(.?)/g, (_, letter: string) => letter.toUpperCase()) : given;
    const isId = IDS.has(key) && typeof item === "string";
    respelled[RENAMED.get(key) ?? key] = isId ? hexId(item, key === "traceId" ? 32 : 16) : respell(item);
  }
  return respelled;
}

/** Protobuf's JSON printers write base64, Python writes `0x`, and Tempo drops leading zeros. */
function hexId(id: string, digits: number): string {
  const hex = id.replace(/^0x(?=[0-9a-f]+$)/i, "");
  if (/^[0-9a-f]+$/i.test(hex) && hex.length > digits - 4) return hex.padStart(digits, "0");
  const bytes = Buffer.from(id, "base64");
  return /^[\w+/-]+={0,2}$/.test(id) && bytes.length * 2 === digits ? bytes.toString("hex") : id;
}
