import type { Random } from "@/lib/stats/random";
import type { Agent } from "./agents";
import type { Attributes } from "./protobuf";

export type Call = { id: string; type: "function"; function: { name: string; arguments: string } };
export type Message = { role: string; content: string | null; tool_call_id?: string; tool_calls?: Call[] };

function flatten(prefix: string, messages: Message[]): Attributes {
  const flat: Attributes = {};
  for (const [i, message] of messages.entries()) {
    const key = `${prefix}.${i}.message`;
    flat[`${key}.role`] = message.role;
    if (message.content) flat[`${key}.content`] = message.content;
    if (message.tool_call_id) flat[`${key}.tool_call_id`] = message.tool_call_id;
    for (const [j, call] of (message.tool_calls ?? []).entries()) {
      flat[`${key}.tool_calls.${j}.tool_call.id`] = call.id;
      flat[`${key}.tool_calls.${j}.tool_call.function.name`] = call.function.name;
      flat[`${key}.tool_calls.${j}.tool_call.function.arguments`] = call.function.arguments;
    }
  }
  return flat;
}

/** Holds the whole history twice, as OpenInference's OpenAI instrumentation does. */
export function modelAttributes(r: Random, agent: Agent, history: Message[], reply: Message, now: number): Attributes {
  const { model, tools } = agent;
  const input = JSON.stringify({ messages: history, model, temperature: 0.2, tools });
  const prompt = Math.ceil(input.length / 4);
  const completion = Math.ceil(JSON.stringify(reply).length / 4);
  return {
    "llm.system": "openai",
    "llm.provider": "openai",
    "llm.model_name": model,
    "llm.invocation_parameters": JSON.stringify({ model, temperature: 0.2 }),
    "input.mime_type": "application/json",
    "input.value": input,
    ...Object.fromEntries(tools.map((tool, i) => [`llm.tools.${i}.tool.json_schema`, JSON.stringify(tool)])),
    ...flatten("llm.input_messages", history),
    "output.mime_type": "application/json",
    "output.value": JSON.stringify({
      id: `chatcmpl-${r.token(29)}`,
      choices: [{ finish_reason: reply.tool_calls ? "tool_calls" : "stop", index: 0, message: reply }],
      created: Math.floor(now / 1000),
      model,
      object: "chat.completion",
      usage: { completion_tokens: completion, prompt_tokens: prompt, total_tokens: prompt + completion },
    }),
    ...flatten("llm.output_messages", [reply]),
    "llm.token_count.prompt": prompt,
    "llm.token_count.completion": completion,
    "llm.token_count.total": prompt + completion,
  };
}
