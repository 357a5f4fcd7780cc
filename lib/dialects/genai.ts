import type { Usage } from "@/lib/conversations/schema";
import type { Json } from "@/lib/json/exact";
import { listOf, textOf } from "@/lib/json/fields";
import { readSystem } from "@/lib/messages/payloads";
import { readReply, readTurns } from "@/lib/messages/read";
import { readTools } from "@/lib/messages/tools";
import { usageOf } from "@/lib/messages/usage";
import type { Attributes } from "@/lib/otlp/attributes";
import type { Span } from "@/lib/otlp/span";
import type { Dialect, ModelReading, ToolReading, WrapperReading } from "./dialect";
import { holderOf, readOlderEvents } from "./genai-events";
import { promptMeta } from "./labels";

const MODEL_OPERATIONS = new Set(["chat", "text_completion", "generate_content"]);
const WRAPPERS = new Map<string, WrapperReading["kind"]>([
  ["invoke_agent", "agent"],
  ["embeddings", "retrieval"],
  ["retrieval", "retrieval"],
  ["create_agent", "other"],
]);

/** OpenTelemetry's GenAI conventions, on which several other dialects build. */
export const genAi: Dialect = {
  read(span) {
    const { attributes } = span;
    const described = attributes.has("gen_ai.request.model") ? "chat" : undefined;
    const operation = attributes.text("gen_ai.operation.name") ?? described;
    if (operation === undefined) return undefined;
    if (operation === "execute_tool") return genAiTool(span);
    if (!MODEL_OPERATIONS.has(operation)) return genAiWrapper(attributes, WRAPPERS.get(operation) ?? "chain");
    return { ...genAiModel(span), captureHint: captureHintFor(span) };
  },

  labels: ({ attributes }) => ({
    sessionId: attributes.label("gen_ai.conversation.id"),
    userId: attributes.label("enduser.id"),
    agentName: attributes.label("gen_ai.agent.name"),
    meta: promptMeta(attributes.label("gen_ai.prompt.name"), attributes.label("gen_ai.prompt.version")),
  }),
};

/** Python's instrumentations of the newer conventions name a mode, and refuse `true`. */
function captureHintFor({ attributes, resource }: Span): string {
  const variable = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT";
  return attributes.has("gen_ai.provider.name") && resource.text("telemetry.sdk.language") === "python"
    ? `Set \`${variable}=span_only\``
    : `Set \`${variable}=true\`, and export logs as well as traces`;
}

export function genAiModel(span: Span): ModelReading {
  const { attributes } = span;
  const content = (key: string): Json | undefined => holderOf(span, key).json(key);
  const older = readOlderEvents(span);
  const messages = listOf(content("gen_ai.input.messages"));
  const history = messages.length > 0 ? readTurns(messages) : older.history;
  const instructions = content("gen_ai.system_instructions");
  const system = readSystem(Array.isArray(instructions) ? instructions : textOf(instructions));
  return {
    kind: "model",
    model: genAiModelName(attributes),
    provider: attributes.label("gen_ai.provider.name", "gen_ai.system"),
    usage: genAiUsage(attributes),
    history: [...system.filter(({ text }) => text !== history[0]?.text), ...history],
    reply: readReply(listOf(content("gen_ai.output.messages"))) ?? older.reply,
    tools: readTools(content("gen_ai.tool.definitions")),
  };
}

export function genAiTool({ attributes, name }: Span): ToolReading {
  return {
    kind: "tool",
    name: attributes.label("gen_ai.tool.name") ?? name.replace(/^execute_tool /, ""),
    description: attributes.label("gen_ai.tool.description"),
    callId: attributes.label("gen_ai.tool.call.id"),
    input: attributes.text("gen_ai.tool.call.arguments"),
    output: attributes.text("gen_ai.tool.call.result"),
  };
}

export function genAiWrapper(attributes: Attributes, kind: WrapperReading["kind"]): WrapperReading {
  return {
    kind,
    name: attributes.label("gen_ai.agent.name"),
    description: attributes.label("gen_ai.agent.description"),
    input: attributes.text("gen_ai.input.messages"),
    output: attributes.text("gen_ai.output.messages"),
    model: genAiModelName(attributes),
    usage: genAiUsage(attributes),
    tools: readTools(attributes.json("gen_ai.tool.definitions")),
  };
}

function genAiModelName(attributes: Attributes): string | undefined {
  return attributes.label("gen_ai.response.model", "gen_ai.request.model");
}

export function genAiUsage(attributes: Attributes): Usage | undefined {
  const count = (...names: string[]): number | undefined =>
    attributes.count(...names.map((name) => `gen_ai.usage.${name}`));
  return usageOf({
    input_tokens: count("input_tokens", "prompt_tokens"),
    output_tokens: count("output_tokens", "completion_tokens"),
    cached_tokens: count("cache_read.input_tokens", "cache_read_input_tokens", "details.cache_read_tokens"),
    cache_write_tokens: count(
      "cache_write.input_tokens",
      "cache_creation.input_tokens",
      "cache_creation_input_tokens",
      "details.cache_write_tokens",
    ),
    reasoning_tokens: count(
      "reasoning.output_tokens",
      "reasoning_tokens",
      "details.reasoning_tokens",
      "details.thoughts_tokens",
    ),
  });
}
