import { type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { listOf, objectOf } from "@/lib/json/fields";
import { readPart } from "@/lib/messages/parts";
import { readReply, readTurns } from "@/lib/messages/read";
import type { Attributes } from "@/lib/otlp/attributes";
import type { Span, SpanEvent } from "@/lib/otlp/span";
import type { ModelReading } from "./dialect";

// GenAI content may travel beside a span, as its events or as log records. Both reach a dialect as events.

const DETAILS = "gen_ai.client.inference.operation.details";

/** Whether a log record with this event name can hold part of a conversation. */
export function isGenAiEvent(name: string): boolean {
  return name.startsWith("gen_ai.");
}

/** Where a content attribute is: on the span, or on any one of the events that the newer convention spreads them over. */
export function holderOf(span: Span, key: string): Attributes {
  const details = span.events.filter(({ name }) => name === DETAILS).map(({ attributes }) => attributes);
  return [span.attributes, ...details.reverse()].find((attributes) => attributes.has(key)) ?? span.attributes;
}

/** The older convention: an event for each message of the history, then one for each choice. */
export function readOlderEvents(span: Span): Pick<ModelReading, "history" | "reply"> {
  return readMessageEvents(span.events.map((event) => ({ name: event.name, body: bodyOf(event) })));
}

export function readMessageEvents(
  events: { name: string; body: JsonObject }[],
): Pick<ModelReading, "history" | "reply"> {
  const messages = events.flatMap(({ name, body }): Json[] => {
    const role = /^gen_ai\.(system|user|assistant|tool)\.message$/.exec(name)?.[1];
    return role ? [{ role, ...body }] : [];
  });
  const choice = events.find(({ name }) => name === "gen_ai.choice")?.body;
  const said = choice?.message ?? choice;
  const message = typeof said === "string" || Array.isArray(said) ? { content: said } : objectOf(said);
  return { history: readTurns(messages), reply: choice && readReply([{ role: "assistant", ...message }]) };
}

/** A log record has a body. A span event has only attributes, in which structure is JSON text. */
function bodyOf({ name, body, attributes }: SpanEvent): JsonObject {
  if (!isGenAiEvent(name)) return {};
  const whole = typeof body === "string" ? (tryParseJson(body) ?? { content: body }) : body;
  const given = whole ?? attributes.json("gen_ai.event.content");
  if (given !== undefined) return objectOf(given);
  const fields = attributes.entries().map(({ key, value }) => [key, structured(key, value)]);
  return Object.fromEntries(fields);
}

function structured(key: string, value: Json): Json {
  const parsed = typeof value === "string" ? tryParseJson(value) : undefined;
  const parts = listOf(parsed);
  const isContent = parts.length > 0 && parts.every((part) => typeof part === "object" && readPart(part));
  const isMessage = key === "message" && (objectOf(parsed).content ?? objectOf(parsed).tool_calls) !== undefined;
  return parsed !== undefined && (isContent || isMessage || key === "tool_calls") ? parsed : value;
}
