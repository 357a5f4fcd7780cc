import type { Usage } from "@/lib/conversations/schema";
import { listOf } from "@/lib/json/fields";
import { readReply, readTurns } from "@/lib/messages/read";
import { readTools } from "@/lib/messages/tools";
import { completeUsage, usageOf } from "@/lib/messages/usage";
import type { Attributes } from "@/lib/otlp/attributes";
import type { Dialect, ModelReading } from "./dialect";
import { genAiUsage } from "./genai";
import { labelsFromMetadata, mergeLabels } from "./labels";

/** The AI SDK's own attributes: versions 5 and 6, and 7's legacy integration. Version 7 otherwise writes GenAI. */
export const vercel: Dialect = {
  read({ attributes }) {
    const operation = attributes.text("ai.operationId");
    if (operation === undefined) return undefined;
    if (/\.do(Generate|Stream)$/.test(operation)) {
      return { ...readModel(attributes), captureHint: "Leave `recordInputs` and `recordOutputs` on in its telemetry" };
    }
    if (operation === "ai.toolCall") {
      return {
        kind: "tool",
        name: attributes.label("ai.toolCall.name") ?? "unnamed",
        callId: attributes.label("ai.toolCall.id"),
        input: attributes.text("ai.toolCall.args", "ai.toolCall.input"),
        output: attributes.text("ai.toolCall.result", "ai.toolCall.output"),
      };
    }
    if (/^ai\.(embed|rerank)/.test(operation)) return { kind: "retrieval" };
    return {
      kind: "agent",
      name: attributes.label("ai.telemetry.functionId"),
      input: attributes.text("ai.prompt"),
      output: attributes.text("ai.response.text", "ai.response.object"),
      model: attributes.label("ai.model.id"),
      usage: readTokens(attributes),
    };
  },

  labels: ({ attributes }) =>
    mergeLabels(
      { agentName: attributes.label("ai.telemetry.functionId") },
      labelsFromMetadata({
        ...attributes.under("ai.settings.context."),
        ...attributes.under("ai.telemetry.metadata."),
      }),
    ),
};

function readModel(attributes: Attributes): ModelReading {
  const content = attributes.text("ai.response.text", "ai.response.object") ?? null;
  const reasoning = attributes.text("ai.response.reasoning") ?? null;
  const calls = listOf(attributes.json("ai.response.toolCalls"));
  const answered = content !== null || calls.length > 0;
  return {
    kind: "model",
    model: attributes.label("ai.response.model", "ai.model.id"),
    provider: attributes.label("ai.model.provider"),
    usage: completeUsage(readTokens(attributes), genAiUsage(attributes)),
    history: readTurns(listOf(attributes.json("ai.prompt.messages"))),
    reply: answered ? readReply([{ role: "assistant", content, reasoning, tool_calls: calls }]) : undefined,
    tools: readTools(attributes.json("ai.prompt.tools")),
  };
}

function readTokens(attributes: Attributes): Usage | undefined {
  return usageOf({
    input_tokens: attributes.count("ai.usage.inputTokens", "ai.usage.promptTokens"),
    output_tokens: attributes.count("ai.usage.outputTokens", "ai.usage.completionTokens"),
    cached_tokens: attributes.count("ai.usage.inputTokenDetails.cacheReadTokens", "ai.usage.cachedInputTokens"),
    cache_write_tokens: attributes.count("ai.usage.inputTokenDetails.cacheWriteTokens"),
    reasoning_tokens: attributes.count("ai.usage.outputTokenDetails.reasoningTokens", "ai.usage.reasoningTokens"),
  });
}
