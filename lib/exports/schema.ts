import { z } from "zod";
import { filterSchema } from "@/lib/conversations/filter";
import { conversationSchema } from "@/lib/conversations/schema";

export const EXPORT_FORMATS = ["json", "openai", "csv"] as const;

export const exportQuerySchema = filterSchema.safeExtend({
  format: z
    .enum(EXPORT_FORMATS)
    .default("json")
    .describe("json: conversations that import again. openai: chat JSON Lines for fine-tuning. csv: summaries"),
});

export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** The `json` format. */
export const exportSchema = z.object({
  conversations: z.array(conversationSchema.omit({ updated_at: true, used_tools: true, next_cursor: true })),
});
