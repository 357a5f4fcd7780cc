import { z } from "zod";
import { textSchema } from "@/lib/json/schema";
import { SCORE_SOURCES, scoreSchema } from "./schema";

const text = textSchema(1000, 1).optional();

export const scoreFilterSchema = z.object({
  conversation_id: text,
  trace_id: text,
  span_id: text,
  name: text,
  label: text,
  source: z.enum(SCORE_SOURCES).optional(),
  author: text,
  queue_id: text,
  passed: z.stringbool().optional(),
  errors: z.stringbool().optional().describe("Only scores with an error, or only those without"),
  evaluator_version: z
    .union([z.literal("all"), z.coerce.number().pipe(z.int32())])
    .optional()
    .describe("Unless given, the newest version that scored each conversation"),
  with_deleted: z.stringbool().optional(),
});

export const listedScoreSchema = scoreSchema.extend({
  opening: z.string().nullable().describe("The start of its conversation's first user message"),
});

export const hiddenSchema = z
  .array(z.object({ queue_id: z.string(), queue_name: z.string() }))
  .describe("With conversation_id: the blind queues that keep other people's scores from the reviewer");

export type ScoreFilter = z.infer<typeof scoreFilterSchema>;
export type ListedScore = z.infer<typeof listedScoreSchema>;
export type Hidden = z.infer<typeof hiddenSchema>;
