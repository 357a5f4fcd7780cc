import { z } from "zod";
import { parseValue } from "@/lib/conversations/outcome";
import { type Json, tryParseJson } from "@/lib/json/exact";
import { objectOf, stringOf, textOf } from "@/lib/json/fields";
import { readTurns, roleOf } from "@/lib/messages/read";
import { type ChatMessage, chatMessageSchema } from "@/lib/models/chat";
import { renderMessages, variablesOf } from "@/lib/prompts/template";
import type { ExampleCopy, PromptTask } from "../schema";

type Input = Pick<ExampleCopy, "input">;

const historySchema = z.array(
  chatMessageSchema.extend({
    content: z
      .string()
      .nullish()
      .transform((text) => text ?? ""),
  }),
);

/** Messages in a provider's own shape. Undefined if some part of them would be lost. */
function converted(list: Json): ChatMessage[] | undefined {
  if (!Array.isArray(list) || !list.every((one) => roleOf(stringOf(objectOf(one).role)))) return undefined;
  const turns = readTurns(list);
  if (turns.some((turn) => turn.role === "user" && turn.attachments)) return undefined;
  return turns.map((turn): ChatMessage => {
    const content = turn.text ?? "";
    if (turn.role === "tool") return { role: "tool", content, tool_call_id: turn.id ?? turn.name };
    if (turn.role !== "assistant" || turn.calls.length === 0) return { role: turn.role, content };
    const tool_calls = turn.calls.map(({ id, name, arguments: text }) => ({
      id: id ?? name,
      name,
      arguments: parseValue(text),
    }));
    return { role: "assistant", content, tool_calls };
  });
}

/** A table has the list as JSON text, and an empty cell for none. */
function readHistory({ input: { messages } }: Input): ChatMessage[] | Error {
  if (messages === undefined || messages === null || messages === "") return [];
  const list = typeof messages === "string" ? (tryParseJson(messages) ?? messages) : messages;
  const history = historySchema.safeParse(list);
  // Gemini's messages have `parts`, which the schema would read as no content.
  const hasParts = Array.isArray(list) && list.some((one) => objectOf(one).parts !== undefined);
  if (history.success && !hasParts) return history.data;
  const issue = history.error?.issues[0] ?? { path: [], message: "Expected only text and tool calls" };
  return converted(list) ?? new Error(`${["messages", ...issue.path].join(".")}: ${issue.message}`);
}

function historyOf(example: Input): ChatMessage[] {
  const history = readHistory(example);
  if (history instanceof Error) throw history;
  return history;
}

/** An example as the user's turn: its history, else its one value, else all its values by name. */
export function askedIn(example: Input): ChatMessage[] {
  const history = readHistory(example);
  const readable = !(history instanceof Error);
  if (readable && history.length > 0) return history;
  const fields = Object.entries(example.input).filter(
    ([key]) => key !== "tool_results" && !(readable && key === "messages"),
  );
  const lines = fields.map(([key, value]) =>
    fields.length === 1 && typeof value === "string" ? value : `${key}: ${textOf(value) ?? ""}`,
  );
  return [{ role: "user", content: lines.join("\n") }];
}

/**
 * The prompt's system message stands in for that of a recorded history, and the history for the prompt's turns that
 * the example has no values for. A prompt with no user's turn gets the example as that.
 */
export function promptMessages(prompt: PromptTask["prompt"], example: Input): ChatMessage[] {
  const history = historyOf(example);
  const fits = ({ role, content }: ChatMessage): boolean =>
    role === "system" ||
    history.length === 0 ||
    variablesOf(content).every((name) => Object.hasOwn(example.input, name));
  const own = renderMessages(prompt.messages.filter(fits), example.input);
  const instructed = own.some(({ role }) => role === "system");
  const messages = [...own, ...history.filter(({ role }) => role !== "system" || !instructed)];
  return messages.some(({ role }) => role !== "system") ? messages : [...messages, ...askedIn(example)];
}
