import { isJsonObject, type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { listOf, objectOf, textOf } from "@/lib/json/fields";
import { readPart } from "@/lib/messages/parts";
import { readReply, readTurns } from "@/lib/messages/read";
import { readTools } from "@/lib/messages/tools";
import { type Attributes, indexed } from "@/lib/otlp/attributes";
import type { Span } from "@/lib/otlp/span";
import { isCutShort } from "./cut";
import type { Dialect, ModelReading } from "./dialect";
import { genAiModel } from "./genai";
import { labelsFromMetadata } from "./labels";

/** Traceloop's SDK. Newer releases write model calls as GenAI, and older ones as `gen_ai.prompt.N.*`. */
export const openLlmetry: Dialect = {
  read(span) {
    const { attributes } = span;
    const request = attributes.text("llm.request.type");
    if (request === "embedding" || request === "rerank") return { kind: "retrieval" };
    if (request !== undefined || attributes.has("gen_ai.prompt.0.role")) {
      return { ...readModel(span), captureHint: "Set `TRACELOOP_TRACE_CONTENT=true`" };
    }
    const kind = attributes.text("traceloop.span.kind");
    if (kind === undefined || attributes.has("gen_ai.request.model")) return undefined;
    const name = attributes.label("traceloop.entity.name", "gen_ai.tool.name") ?? span.name;
    const input = argumentsOf(attributes) ?? attributes.text("gen_ai.tool.call.arguments");
    const output = attributes.text("traceloop.entity.output", "gen_ai.tool.call.result");
    if (kind === "tool") return { kind, name, input, output, callId: attributes.label("gen_ai.tool.call.id") };
    return { kind: kind === "agent" ? "agent" : "chain", name, input, output };
  },

  labels: ({ attributes }) => labelsFromMetadata(attributes.under("traceloop.association.properties.")),
};

/** A decorated function's input is recorded as `{args, kwargs}`. */
function argumentsOf(attributes: Attributes): string | undefined {
  const input = attributes.json("traceloop.entity.input");
  const { args, kwargs } = objectOf(input);
  if (!Array.isArray(args) || !isJsonObject(kwargs)) return textOf(input);
  if (args.length === 0) return textOf(kwargs);
  return textOf(args.length === 1 && Object.keys(kwargs).length === 0 ? args[0] : input);
}

function readModel(span: Span): ModelReading {
  const { attributes } = span;
  const current = genAiModel(span);
  const prompts = isCutShort(span, "gen_ai.prompt") ? [] : attributes.list("gen_ai.prompt");
  const functions = attributes
    .list("llm.request.functions")
    .map((tool) => ({ ...tool, parameters: tool.parameters ?? tool.arguments ?? null }));
  return {
    ...current,
    history: current.history.length > 0 ? current.history : readTurns(prompts.map(message)),
    reply: current.reply ?? readReply(attributes.list("gen_ai.completion").slice(0, 1).map(message)),
    tools: current.tools.length > 0 ? current.tools : readTools(functions),
  };
}

function message(flat: JsonObject): JsonObject {
  const { content = null, role = null } = flat;
  return {
    role,
    // A history's tool call loses its calls, and its null content is written as text.
    content: role === "assistant" && content === "null" ? null : partsOrText(content),
    tool_call_id: flat.tool_call_id ?? null,
    tool_calls: indexed(flat, "tool_calls."),
  };
}

/** Content that was a list of parts is recorded as its JSON. */
function partsOrText(content: Json): Json {
  const parts = typeof content === "string" && content.startsWith("[{") ? listOf(tryParseJson(content)) : [];
  return parts.length > 0 && parts.every((part) => objectOf(part).type && readPart(part)) ? parts : content;
}
