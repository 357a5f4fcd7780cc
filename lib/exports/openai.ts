import type { Agent, Message, Tool } from "@/lib/conversations/schema";
import { modelCalls, spoken } from "@/lib/conversations/spoken";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";

type Chat = { messages: JsonObject[]; tools?: JsonObject[] };

/**
 * What the agent's own model saw and said, as one example for OpenAI's fine-tuning. An example has to end with
 * something to learn, so it stops at the last reply. Undefined when there is none.
 */
export function openAiChat({ agents, messages }: { agents: Agent[]; messages: Message[] }): Chat | undefined {
  const callId = uniqueIds();
  const chat = messages
    .filter((message) => !message.superseded)
    .flatMap((message): JsonObject[] =>
      message.role === "assistant" ? replies(message, callId) : [{ role: message.role, content: contentOf(message) }],
    );
  const end = chat.findLastIndex((message) => message.role === "assistant");
  if (end === -1) return undefined;
  const tools = new Map(agents.flatMap((agent) => Object.values(agent.tools)).map((tool) => [tool.name, tool]));
  return { messages: chat.slice(0, end + 1), tools: tools.size > 0 ? [...tools.values()].map(toolOf) : undefined };
}

function contentOf({ content, attachments = [] }: Message): Json {
  const images = attachments.flatMap(({ type, url }) =>
    type === "image" && url ? { type: "image_url", image_url: { url } } : [],
  );
  return images.length > 0 ? [{ type: "text", text: content ?? "" }, ...images] : (content ?? "");
}

/** Logs reuse call ids and leave them out. */
export function uniqueIds(): (given: string | undefined) => string {
  const taken = new Set<string>();
  return (given) => {
    let id = given;
    for (let next = taken.size + 1; !id || taken.has(id); next++) id = `call_${next}`;
    taken.add(id);
    return id;
  };
}

function replies({ steps, content }: Message, callId: (given: string | undefined) => string): JsonObject[] {
  const chat = modelCalls(spoken(steps)).flatMap((own): JsonObject[] => {
    const text = own[0].output_content ?? textOf(own[0].output_structured);
    const calls = own.flatMap((step) =>
      step.tool_call ? { ...step, ...step.tool_call, id: callId(step.tool_call.id) } : [],
    );
    if (calls.length === 0) return text ? [{ role: "assistant", content: text }] : [];
    const tool_calls = calls.map(({ id, name, arguments: given }) => ({
      id,
      type: "function",
      function: { name, arguments: textOf(given) ?? "{}" },
    }));
    const results = calls.map(({ id, tool_error, tool_result = "" }) => ({
      role: "tool",
      tool_call_id: id,
      content: tool_error ?? textOf(tool_result) ?? "null",
    }));
    return [{ role: "assistant", content: text ?? null, tool_calls }, ...results];
  });
  const said = chat.some((message) => message.role === "assistant" && message.content === content);
  return content && !said ? [...chat, { role: "assistant", content }] : chat;
}

const TYPES = new Set<Json>(["string", "number", "integer", "boolean", "array", "object"]);

function toolOf({ name, description, parameters }: Tool): JsonObject {
  return {
    type: "function",
    function: { name, ...(description && { description }), parameters: schemaOf(parameters) },
  };
}

/** The conversation format also allows `{"order_id": "string"}`, and OpenAI takes only JSON Schema. */
export function schemaOf(parameters: Json | undefined): JsonObject {
  const given = isJsonObject(parameters) ? parameters : {};
  if (given.type === "object" || isJsonObject(given.properties) || given.$ref !== undefined) return given;
  const properties = Object.entries(given).map(([key, value]) => {
    if (isJsonObject(value)) return [key, value];
    if (value === "array") return [key, { type: value, items: {} }];
    return [key, TYPES.has(value) ? { type: value } : { description: textOf(value) ?? "" }];
  });
  return { type: "object", properties: Object.fromEntries(properties) };
}
