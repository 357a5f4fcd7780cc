import { z } from "zod";
import { toolSchema, type Usage } from "@/lib/conversations/schema";
import { jsonSchema, numberSchema } from "@/lib/json/schema";

/** A connection's name, a slash, and the provider's name for the model, which may have slashes of its own. */
export const modelRefSchema = z
  .string()
  .max(300)
  .regex(/^[^/]+\/.+$/, "Expected a connection and a model, as in openai/gpt-4o-mini");

export const toolCallSchema = z.object({ id: z.string(), name: z.string(), arguments: jsonSchema });

export const chatMessageSchema = z.object({
  role: z.enum(["system", "user", "assistant", "tool"]),
  content: z.string().default(""),
  tool_calls: z.array(toolCallSchema).optional(),
  tool_call_id: z.string().optional().describe("The call that a tool message answers"),
});

export const modelSettingsSchema = z.object({
  temperature: numberSchema.optional(),
  top_p: numberSchema.optional(),
  max_tokens: z.int().positive().optional(),
  seed: z.int().optional(),
  tool_choice: z.enum(["auto", "required", "none"]).optional(),
});

export const chatRequestSchema = z.object({
  model: modelRefSchema,
  messages: z.array(chatMessageSchema).min(1),
  tools: z.array(toolSchema).default([]),
  settings: modelSettingsSchema.default({}),
});

export type ToolCall = z.infer<typeof toolCallSchema>;
export type ChatMessage = z.infer<typeof chatMessageSchema>;
export type ModelSettings = z.infer<typeof modelSettingsSchema>;
export type ChatRequest = z.infer<typeof chatRequestSchema>;

/** One reply. Calls are as the model made them, valid or not, and none has been run. */
export type Completion = {
  text: string;
  thinking?: string | undefined;
  tool_calls: ToolCall[];
  finish_reason: string;
  usage: Usage;
  /** US dollars; null when the price or the usage is unknown. */
  cost: number | null;
  /** Of the attempt that succeeded, without any wait for a turn. */
  duration_ms: number;
};
