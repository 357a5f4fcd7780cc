import { z } from "zod";
import { textOf } from "@/lib/json/fields";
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

function historyOf({ input }: Input): ChatMessage[] {
  if (input.messages === undefined) return [];
  const history = historySchema.safeParse(input.messages);
  if (history.success) return history.data;
  const [issue] = history.error.issues;
  throw new Error(`messages.${issue?.path.join(".")}: ${issue?.message}`);
}

/** An example as the user's turn: its history, else its one value, else all its values by name. */
export function askedIn(example: Input): ChatMessage[] {
  const history = Array.isArray(example.input.messages) && historySchema.safeParse(example.input.messages).data;
  if (history && history.length > 0) return history;
  const fields = Object.entries(example.input).filter(([key]) => key !== "tool_results");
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
