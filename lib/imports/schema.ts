import { z } from "zod";
import { summarySchema } from "@/lib/conversations/schema";

/** The Accept header that asks for progress: lines of `Progress`, then one of `{data}` or `{error}`. */
export const PROGRESS_TYPE = "application/x-ndjson";

export const importQuerySchema = z.object({
  preview: z.stringbool().default(false).describe("Read and count the file, and write nothing"),
});

export const importSchema = z
  .object({
    imported: z.int().describe("New records. In a preview, how many would be"),
    duplicates: z.int().describe("Records that the project already had"),
    unit: z.enum(["conversation", "span", "log record", "record"]).describe("What the two counts count"),
    format: z.string().describe("What the file was read as, in words"),
    encoding: z.string().describe("Such as UTF-8, UTF-16LE, Windows-1252 or binary"),
    conversations: z
      .int()
      .nullable()
      .describe("How many conversations the file's records are in. Null in a preview of spans"),
    notes: z.array(z.string()).describe("What was assumed or left out"),
    sample: z.array(summarySchema).optional().describe("In a preview, the first few conversations"),
  })
  .meta({ id: "Import" });

/** `checking` counts bytes, `writing` records and `assembling` traces. `waiting` is for another import to end. */
export const progressSchema = z.object({
  phase: z.enum(["checking", "waiting", "writing", "assembling"]),
  done: z.int(),
  total: z.int(),
});

export type Import = z.infer<typeof importSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type ImportLine = Progress | { data: Import } | { error: { message: string; details?: unknown } };
