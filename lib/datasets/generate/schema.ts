import { z } from "zod";
import { toolSchema } from "@/lib/conversations/schema";
import { textSchema } from "@/lib/json/schema";
import { modelRefSchema } from "@/lib/models/chat";
import { splitsSchema } from "../schema";

export const MAX_GENERATED = 500;
export const MAX_QUESTION = 2000;

export const generationInputSchema = z
  .object({
    model: modelRefSchema,
    instructions: textSchema(20_000).default("").describe("Who is asking, about what, and how hard it should be"),
    tools: z.array(toolSchema).max(200).default([]),
    count: z.int().min(1).max(MAX_GENERATED).default(25),
  })
  .refine(({ instructions, tools }) => instructions.trim() || tools.length > 0, "Give instructions or tools");

export const generationSchema = z
  .object({
    id: z.string(),
    model: z.string(),
    count: z.int().describe("How many were asked for"),
    status: z.enum(["running", "done", "cancelled"]),
    job_id: z.string().nullable().describe("Cancelling this job keeps the questions so far"),
    questions: z.array(z.string()),
    duplicates: z.int().describe("Left out, as the dataset or an earlier reply had them"),
    shortfall: z.string().nullable().describe("Why it ended with fewer than `count`"),
  })
  .meta({ id: "Generation" });

export const approvalSchema = z.object({
  questions: z
    .array(textSchema(MAX_QUESTION).refine((text) => text.trim() !== "", "Cannot be empty"))
    .min(1)
    .max(MAX_GENERATED)
    .optional()
    .describe("Those to keep, which may be reworded; all unless given"),
  splits: splitsSchema.default([]),
});

export type GenerationInput = z.infer<typeof generationInputSchema>;
export type Generation = z.infer<typeof generationSchema>;
export type Approval = z.infer<typeof approvalSchema>;
