import { z } from "zod";
import { toolSchema } from "@/lib/conversations/schema";
import { chatMessageSchema, modelSettingsSchema } from "@/lib/models/chat";

export const recordedQuerySchema = z.object({
  trace_id: z.string().max(32).optional(),
  span_id: z.string().max(16).optional(),
  conversation_id: z.string().max(32).optional(),
  step_id: z.string().max(256).optional(),
});

export const recordedCallSchema = z
  .object({
    model_name: z.string().nullable().describe("As it was recorded"),
    model: z.string().nullable().describe("That model on one of the project's connections, where one has it"),
    messages: z.array(chatMessageSchema),
    tools: z.array(toolSchema),
    settings: modelSettingsSchema,
    reply: chatMessageSchema.nullable(),
    notes: z.array(z.string()).describe("Where this differs from what the model saw"),
  })
  .meta({ id: "RecordedCall" });

export type RecordedQuery = z.infer<typeof recordedQuerySchema>;
export type RecordedCall = z.infer<typeof recordedCallSchema>;
