import { assemble } from "@/lib/conversations/assemble";
import type { Content } from "@/lib/conversations/content";
import type { Message, Step } from "@/lib/conversations/schema";
import { type Digest, digestSpan } from "@/lib/dialects/digest";
import { type Json, type JsonObject, stringifyJson } from "@/lib/json/exact";
import { openRequest } from "@/lib/otlp/envelope";
import { protobufFromJson } from "@/lib/otlp/from-json";
import { readSpan, type Span } from "@/lib/otlp/span";
import { exportRequest, type Value } from "./spans";

export function spansOf(request: Json): Span[] {
  return openRequest(protobufFromJson("TracesRequest", request)).map(readSpan);
}

/** Assembles spans as one conversation, all at once and with no database. */
export function assembleAll(spans: Span[], project = "tests"): Content {
  const stored = (span: Span, withContext: boolean): Digest =>
    JSON.parse(JSON.stringify(digestSpan(span, withContext)));
  let digests = spans.map((span) => stored(span, false));
  for (;;) {
    const { content, wanted } = assemble(project, digests);
    if (wanted.length === 0) return content;
    digests = digests.map((digest, i) => (wanted.includes(digest) ? stored(spans[i] as Span, true) : digest));
  }
}

/** The library and the app that spans come from. */
type Origin = { scope?: string; resource?: Record<string, Value> };

export function spansFrom(spans: JsonObject[], { scope, resource }: Origin = {}): Span[] {
  return spansOf(exportRequest(spans, resource, scope));
}

export function conversationOf(spans: JsonObject[], origin?: Origin): Content {
  return assembleAll(spansFrom(spans, origin));
}

/** A conversation as short lines, so that a test can state all of it. */
export function transcript({ messages }: { messages: Message[] }): string[] {
  return messages.flatMap((message) =>
    message.role === "assistant"
      ? message.steps.flatMap((step) => stepLines(step, "  "))
      : [`${message.role}: ${message.content}${message.superseded ? " (superseded)" : ""}`],
  );
}

function stepLines(step: Step, indent: string): string[] {
  const { kind, output_content, tool_call, tool_result, tool_error, error, superseded } = step;
  const words = [
    kind && `[${kind}]`,
    output_content,
    tool_call && `${tool_call.name}(${stringifyJson(tool_call.arguments)})`,
    tool_result !== undefined && `-> ${stringifyJson(tool_result)}`,
    (tool_error ?? error) !== undefined && `!! ${tool_error ?? error}`,
    superseded && "(superseded)",
  ];
  const nested = (step.steps ?? []).flatMap((inner) => stepLines(inner, `${indent}  `));
  return [indent + words.filter(Boolean).join(" "), ...nested];
}
