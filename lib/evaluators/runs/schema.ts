import { z } from "zod";
import { numberSchema } from "@/lib/json/schema";
import { samplingSchema } from "@/lib/scores/schema";
import { evaluatorName } from "../schema";

export const MAX_EVALUATED = 100_000;

export const evaluationInputSchema = z
  .object({
    evaluators: z.array(evaluatorName).min(1, "Choose at least one").max(50),
    query: z.string().max(100_000).default("").describe("The conversation list's filter"),
    size: z.int().min(1).max(MAX_EVALUATED).optional().describe("A random sample of this many"),
    rate: numberSchema
      .refine((rate) => rate > 0 && rate <= 1, "Expected more than 0 and at most 1")
      .optional()
      .describe("Online: this share of new conversations, from now on"),
    seed: z.int32().nonnegative().optional(),
  })
  .refine(({ size, rate }) => size === undefined || rate === undefined, "Give size or rate, not both");

export const evaluationSchema = z
  .object({
    id: z.string(),
    evaluator: z.string(),
    version: z.int().nullable().describe("Null online, where the newest is used"),
    sampling: samplingSchema,
    status: z.enum(["running", "watching", "done", "cancelled", "failed"]),
    error: z.string().nullable().describe("Why it failed as a whole"),
    total: z.int().describe("Conversations, as are the other counts"),
    pending: z.int(),
    scored: z.int(),
    skipped: z.int().describe("The evaluator did not apply"),
    errors: z.int().describe("With at least one error"),
    created_at: z.iso.datetime(),
  })
  .meta({ id: "Evaluation" });

export const estimateSchema = z.object({
  conversations: z.int(),
  judges: z.array(
    z.object({
      name: z.string(),
      model: z.string(),
      calls: z.int(),
      input_tokens: z.int(),
      output_tokens: z.int(),
      cost: z.number().nullable().describe("US dollars; null where the model has no known price"),
    }),
  ),
});

export type EvaluationInput = z.infer<typeof evaluationInputSchema>;
export type Evaluation = z.infer<typeof evaluationSchema>;
export type Estimate = z.infer<typeof estimateSchema>;
