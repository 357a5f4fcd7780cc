import { distinct } from "@/lib/lists/group";
import type { ChatMessage, ChatRequest } from "@/lib/models/chat";
import type { RecordedCall } from "@/lib/prompts/recorded/schema";
import type { Prompt, PromptBody } from "@/lib/prompts/schema";
import { renderMessages, variablesIn } from "@/lib/prompts/template";

export const MAX_VARIANTS = 4;

/** `from` is the saved version that it was loaded from or saved as. */
export type Variant = { id: number; model: string; body: PromptBody; from?: Prompt };

/** All variants get the same values, and the same history after their own messages. */
export type Sheet = { values: Record<string, string>; history: ChatMessage[]; variants: Variant[] };

export function bodyOf({ messages, tools, settings }: PromptBody): PromptBody {
  return { messages, tools, settings };
}

export function promptSheet(from?: Prompt): Sheet {
  const messages: ChatMessage[] = [
    { role: "system", content: "" },
    { role: "user", content: "{{question}}" },
  ];
  const body = from ? bodyOf(from) : { messages, tools: [], settings: {} };
  return { values: {}, history: [], variants: [{ id: 0, model: "", body, from }] };
}

/** The opening system messages are the prompt, and the rest is history. Braces in either are sent as they were. */
export function recordedSheet({ model, messages, tools, settings }: RecordedCall): Sheet {
  const first = messages.findIndex(({ role }) => role !== "system");
  const system = first < 0 ? messages : messages.slice(0, first);
  const body = { messages: system.length > 0 ? system : [{ role: "system" as const, content: "" }], tools, settings };
  return {
    values: Object.fromEntries(variablesIn(system).map((name) => [name, `{{${name}}}`])),
    history: messages.slice(system.length),
    variants: [{ id: 0, model: model ?? "", body }],
  };
}

export function variablesOfSheet({ variants }: Sheet): string[] {
  return distinct(variants.flatMap(({ body }) => variablesIn(body.messages)));
}

/** Providers refuse a message that says nothing, though a tool may well return nothing. */
export function filled(messages: ChatMessage[]): ChatMessage[] {
  return messages.filter(({ role, content, tool_calls }) => content !== "" || role === "tool" || tool_calls);
}

/** Throws what the person has to do first. */
export function requestOf({ values, history }: Sheet, { model, body }: Variant): ChatRequest {
  if (!model) throw new Error("Choose a model first");
  const messages = filled([...renderMessages(body.messages, values), ...history]);
  if (messages.length === 0) throw new Error("Write a message first");
  return { ...body, model, messages };
}

/** The history after a reply, with a place for each tool's result or for the user's next words. */
export function continued(history: ChatMessage[], { content, tool_calls = [] }: ChatMessage): ChatMessage[] {
  if (tool_calls.length === 0) return [...history, { role: "assistant", content }, { role: "user", content: "" }];
  const results = tool_calls.map(({ id }): ChatMessage => ({ role: "tool", content: "", tool_call_id: id }));
  return [...history, { role: "assistant", content, tool_calls }, ...results];
}
