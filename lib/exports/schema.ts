import { z } from "zod";
import { filterSchema } from "@/lib/conversations/filter";

export const EXPORT_FORMATS = ["json", "openai", "csv"] as const;

export const exportQuerySchema = filterSchema.safeExtend({
  format: z
    .enum(EXPORT_FORMATS)
    .default("json")
    .describe("json: conversations that import again. openai: chat JSON Lines for fine-tuning. csv: summaries"),
});

export type ExportFormat = (typeof EXPORT_FORMATS)[number];
