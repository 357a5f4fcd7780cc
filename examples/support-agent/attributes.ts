/** Span attributes, by the OpenTelemetry GenAI conventions: https://opentelemetry.io/docs/specs/semconv/gen-ai/ */

import type { Attributes } from "@opentelemetry/api";
import type { Completion, Message, ToolCall, ToolDefinition } from "./model";

export const AGENT_NAME = "Support agent";

function parts(message: Message): object[] {
  if (message.role === "tool") {
    return [{ type: "tool_call_response", id: message.tool_call_id, response: message.content }];
  }
  const text = message.content ? [{ type: "text", content: message.content }] : [];
  if (message.role !== "assistant") return text;
  const thinking = message.reasoning_content ? [{ type: "reasoning", content: message.reasoning_content }] : [];
  const calls = (message.tool_calls ?? []).map((call) => ({ type: "tool_call", id: call.id, ...call.function }));
  return [...thinking, ...text, ...calls];
}

export function agentAttributes(conversationId: string, userId: string): Attributes {
  return {
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.agent.name": AGENT_NAME,
    "gen_ai.agent.description": "Answers customers of Tarn Outfitters, a made-up shop",
    // Turns that share this id become one conversation.
    "gen_ai.conversation.id": conversationId,
    "user.id": userId,
  };
}

export function requestAttributes(model: string, messages: Message[], tools: ToolDefinition[]): Attributes {
  const definitions = tools.map((tool) => ({ type: "function", ...tool }));
  return {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "openai",
    "gen_ai.request.model": model,
    "gen_ai.input.messages": JSON.stringify(messages.map((message) => ({ role: message.role, parts: parts(message) }))),
    "gen_ai.tool.definitions": tools.length > 0 ? JSON.stringify(definitions) : undefined,
  };
}

export function responseAttributes({ model, choices, usage }: Completion): Attributes {
  const [{ message, finish_reason }] = choices;
  return {
    "gen_ai.response.model": model,
    "gen_ai.response.finish_reasons": [finish_reason],
    "gen_ai.output.messages": JSON.stringify([{ role: "assistant", parts: parts(message), finish_reason }]),
    "gen_ai.usage.input_tokens": usage?.prompt_tokens,
    "gen_ai.usage.output_tokens": usage?.completion_tokens,
    "gen_ai.usage.cache_read.input_tokens": usage?.prompt_tokens_details?.cached_tokens,
    "gen_ai.usage.reasoning.output_tokens": usage?.completion_tokens_details?.reasoning_tokens,
  };
}

export function toolAttributes(call: ToolCall): Attributes {
  return {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.type": "function",
    "gen_ai.tool.name": call.function.name,
    "gen_ai.tool.call.id": call.id,
    "gen_ai.tool.call.arguments": call.function.arguments,
  };
}
