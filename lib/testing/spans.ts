import type { JsonObject } from "@/lib/json/exact";
import { idFrom } from "@/lib/text/hash";

export type Value = string | number | boolean | undefined | Value[] | { [key: string]: Value };

export type SpanSketch = {
  /** Any names: they are hashed into ids. */
  trace: string;
  id: string;
  parent?: string;
  name?: string;
  /** Milliseconds after a fixed moment. */
  at?: number;
  ms?: number;
  error?: string;
  attributes?: Record<string, Value>;
};

const EPOCH_NS = BigInt(Date.UTC(2026, 0, 5)) * 1_000_000n;

export const traceIdOf = (name: string): string => (idFrom("trace", name) + idFrom(name)).slice(0, 32);
export const spanIdOf = (name: string): string => idFrom("span", name).slice(0, 16);

function anyValue(value: Value): JsonObject {
  if (typeof value === "string") return { stringValue: value };
  if (typeof value === "boolean") return { boolValue: value };
  if (typeof value === "number") return Number.isInteger(value) ? { intValue: String(value) } : { doubleValue: value };
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  return value === undefined ? {} : { kvlistValue: { values: keyValues(value) } };
}

export function keyValues(attributes: Record<string, Value>): JsonObject[] {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return given.map(([key, value]) => ({ key, value: anyValue(value) }));
}

/** One span in OTLP/JSON. */
export function span({ trace, id, parent, name, at = 0, ms = 500, error, attributes = {} }: SpanSketch): JsonObject {
  const time = (offset: number): string => String(EPOCH_NS + BigInt(Math.round(offset * 1e6)));
  return {
    traceId: traceIdOf(trace),
    spanId: spanIdOf(id),
    ...(parent === undefined ? {} : { parentSpanId: spanIdOf(parent) }),
    name: name ?? id,
    startTimeUnixNano: time(at),
    endTimeUnixNano: time(at + ms),
    attributes: keyValues(attributes),
    ...(error === undefined ? {} : { status: { message: error, code: 2 } }),
  };
}

export function exportRequest(spans: JsonObject[], resource: Record<string, Value> = {}, scope = "tests"): JsonObject {
  const attributes = keyValues({ "service.name": "tests", ...resource });
  return { resourceSpans: [{ resource: { attributes }, scopeSpans: [{ scope: { name: scope }, spans }] }] };
}

/** Messages in OpenAI's chat shape. */
export const say = {
  system: (content: string): JsonObject => ({ role: "system", content }),
  user: (content: string): JsonObject => ({ role: "user", content }),
  reply: (content: string): JsonObject => ({ role: "assistant", content }),
  calls: (...calls: [id: string, name: string, argumentsText: string][]): JsonObject => ({
    role: "assistant",
    content: null,
    tool_calls: calls.map(([id, name, text]) => ({ id, type: "function", function: { name, arguments: text } })),
  }),
  result: (id: string, content: string): JsonObject => ({ role: "tool", tool_call_id: id, content }),
};

type Labelled = SpanSketch & { session?: string };
export type CallSketch = Labelled & { history: JsonObject[]; reply?: JsonObject; tools?: string[]; model?: string };

/** A model call as OpenInference writes it, with 100 tokens in and 10 out. */
export function modelSpan({ session, history, reply, tools, model = "gpt-4o", ...sketch }: CallSketch): JsonObject {
  const offered = tools?.map((name) => ({ type: "function", function: { name } }));
  const attributes = {
    "openinference.span.kind": "LLM",
    "session.id": session,
    "llm.model_name": model,
    "input.value": JSON.stringify({ messages: history, tools: offered }),
    "output.value": reply && JSON.stringify({ choices: [{ message: reply }] }),
    ...(sketch.error ? {} : { "llm.token_count.prompt": 100, "llm.token_count.completion": 10 }),
    ...sketch.attributes,
  };
  return span({ ...sketch, attributes });
}

type Exchange = Labelled & { input?: string; output?: string };

function exchangeSpan(kind: string, { session, input, output, ...sketch }: Exchange): JsonObject {
  const own = { "openinference.span.kind": kind, "session.id": session, "input.value": input, "output.value": output };
  return span({ ...sketch, attributes: { ...own, ...sketch.attributes } });
}

export const toolSpan = (sketch: Exchange): JsonObject => exchangeSpan("TOOL", sketch);
export const agentSpan = (sketch: Exchange): JsonObject => exchangeSpan("AGENT", sketch);
