import type { Tool } from "@/lib/conversations/schema";
import { isJsonObject } from "@/lib/json/exact";
import type { ChatMessage, ChatRequest } from "./chat";
import type { SdkOptions } from "./providers/provider";

type SdkMessage = SdkOptions["prompt"][number];
type SdkTool = Extract<NonNullable<SdkOptions["tools"]>[number], { type: "function" }>;

function toolOf({ name, description, parameters }: Tool): SdkTool {
  const schema = { type: "object", properties: {}, ...(isJsonObject(parameters) ? parameters : {}) };
  return { type: "function", name, description, inputSchema: schema as SdkTool["inputSchema"] };
}

function messagesOf(messages: ChatMessage[]): SdkMessage[] {
  const toolNames = new Map<string, string>();
  return messages.map(({ role, content, tool_calls = [], tool_call_id = "" }): SdkMessage => {
    if (role === "system") return { role, content };
    if (role === "user") return { role, content: [{ type: "text", text: content }] };
    if (role === "tool") {
      const call = { toolCallId: tool_call_id, toolName: toolNames.get(tool_call_id) ?? "" };
      return { role, content: [{ type: "tool-result", ...call, output: { type: "text", value: content } }] };
    }
    const calls = tool_calls.map(({ id, name, arguments: given }) => {
      toolNames.set(id, name);
      // Providers refuse a history with arguments that are no object, even if their own model wrote them.
      const input = isJsonObject(given) ? given : { invalid_arguments: given };
      return { type: "tool-call" as const, toolCallId: id, toolName: name, input };
    });
    return { role, content: [...(content ? [{ type: "text" as const, text: content }] : []), ...calls] };
  });
}

/** Gemini wants the results of parallel calls in one turn. */
function joinResults(messages: SdkMessage[]): SdkMessage[] {
  const joined: SdkMessage[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (last?.role === "tool" && message.role === "tool") last.content.push(...message.content);
    else joined.push(message);
  }
  return joined;
}

/** A request as the AI SDK's models take it. */
export function sdkOptions({ messages, tools, settings }: ChatRequest): SdkOptions {
  const { temperature, top_p, max_tokens, seed, tool_choice } = settings;
  return {
    prompt: joinResults(messagesOf(messages)),
    temperature,
    topP: top_p,
    maxOutputTokens: max_tokens,
    seed,
    ...(tools.length > 0 && { tools: tools.map(toolOf), toolChoice: tool_choice && { type: tool_choice } }),
  };
}
