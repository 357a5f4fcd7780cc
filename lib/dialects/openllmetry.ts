import { type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { listOf, objectOf } from "@/lib/json/fields";
import { readPart } from "@/lib/messages/parts";
import { readReply, readTurns } from "@/lib/messages/read";
import { readTools } from "@/lib/messages/tools";
import { indexed } from "@/lib/otlp/attributes";
import type { Span } from "@/lib/otlp/span";
import { unwrapArguments } from "./arguments";
import { isCutShort, withoutCutFront } from "./cut";
import type { Dialect, ModelReading } from "./dialect";
import { genAi, genAiModel } from "./genai";
import { labelsFromMetadata } from "./labels";

const captureHint = "Set `TRACELOOP_TRACE_CONTENT=true`";

/** In Python its scopes are named like OpenTelemetry's own, which have another switch for content. */
const OWN_KEYS = ["gen_ai.is_streaming", "traceloop.workflow.name", "traceloop.entity.path"];

/** Traceloop's SDK. Newer releases write model calls as GenAI, and older ones as `gen_ai.prompt.N.*`. */
export const openLlmetry: Dialect = {
  read(span) {
    const { attributes } = span;
    const request = attributes.text("llm.request.type");
    if (request === "embedding" || request === "rerank") return { kind: "retrieval" };
    if (request !== undefined || attributes.has("gen_ai.prompt.0.role")) return { ...readModel(span), captureHint };
    if (attributes.has("gen_ai.request.model")) {
      const own = span.scope.name.startsWith("@traceloop/") || OWN_KEYS.some((key) => attributes.has(key));
      const reading = own ? genAi.read(span) : undefined;
      return reading && { ...reading, captureHint };
    }
    const kind = attributes.text("traceloop.span.kind");
    if (kind === undefined) return undefined;
    const name = attributes.label("traceloop.entity.name", "gen_ai.tool.name") ?? span.name;
    const input =
      unwrapArguments(attributes.text("traceloop.entity.input")) ?? attributes.text("gen_ai.tool.call.arguments");
    const output = attributes.text("traceloop.entity.output", "gen_ai.tool.call.result");
    if (kind === "tool") return { kind, name, input, output, callId: attributes.label("gen_ai.tool.call.id") };
    return { kind: kind === "agent" ? "agent" : "chain", name, input, output };
  },

  labels: ({ attributes }) => labelsFromMetadata(attributes.under("traceloop.association.properties.")),
};

function readModel(span: Span): ModelReading {
  const { attributes } = span;
  const current = genAiModel(span);
  const prompts = isCutShort(span, "gen_ai.prompt")
    ? []
    : withoutCutFront(span, "gen_ai.prompt", attributes.list("gen_ai.prompt"));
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
