import { z } from "zod";
import { textSchema } from "@/lib/json/schema";
import { scoreSchema } from "@/lib/scores/schema";

export const agreementQuerySchema = z.object({
  name: textSchema(1000, 1),
  queue_id: textSchema(1000, 1).optional().describe("Only the conversations of this queue"),
});

const coefficient = z.number().nullable();
const interval = z
  .object({ low: z.number(), high: z.number() })
  .nullable()
  .describe("95%, by the jackknife over items");

export const pairSchema = z.object({
  raters: z.tuple([z.string(), z.string()]),
  items: z.int(),
  agreed: z.int(),
  cohen_kappa: coefficient,
  kappa_interval: interval,
  table: z.array(z.object({ labels: z.tuple([z.string(), z.string()]), count: z.int() })),
});

export const agreementSchema = z
  .object({
    items: z.int().describe("Targets that two or more people labelled"),
    raters: z.int().describe("People who labelled any of those"),
    krippendorff_alpha: coefficient.describe("Nominal. Null when no label varies"),
    alpha_interval: interval,
    cohen_kappa: coefficient.describe("Null unless there are exactly two raters"),
    kappa_interval: interval,
    scale_alpha: coefficient.describe("For a scale: alpha with squared differences as distances"),
    scale_interval: interval,
    single_items: z.int().describe("Targets with one label, which say nothing about agreement"),
    disagreements: z.int(),
    settled: z.int().describe("Of the disagreements"),
    partial: z.boolean().describe("A blind queue keeps some of these labels from the reviewer who asks"),
    rater_names: z.array(z.string()).describe("The 30 who labelled most, which are those in `pairs`"),
    pairs: z.array(pairSchema),
  })
  .meta({ id: "Agreement" });

export const disagreementSchema = z.object({
  id: z.string().describe("Of the target"),
  opening: z.string().nullable(),
  answers: z.array(scoreSchema),
  settled: scoreSchema.nullable(),
});

export type AgreementQuery = z.infer<typeof agreementQuerySchema>;
export type Pair = z.infer<typeof pairSchema>;
export type Agreement = z.infer<typeof agreementSchema>;
export type Disagreement = z.infer<typeof disagreementSchema>;
