import { z } from "zod";
import { textSchema } from "@/lib/json/schema";
import { labelSchema, scoreName } from "@/lib/rubrics/schema";
import { LEVELS, versionQuery } from "../schema";

export const calibrationQuerySchema = z.object({
  rubric: scoreName.describe("The name of people's labels"),
  version: versionQuery,
  level: z.enum(LEVELS).optional().describe("The evaluator's if people labelled at it, else conversation"),
  queue_id: textSchema(256, 1).optional().describe("Only labels on this queue's conversations"),
  passing: z
    .union([labelSchema.transform((only) => [only]), z.array(labelSchema)])
    .optional()
    .describe("People's labels that pass, instead of what the rubric says; repeat for several"),
  query: z
    .string()
    .max(10_000)
    .default("")
    .describe("The list's filter for the conversations whose pass rate is wanted"),
});

export const comparedQuerySchema = calibrationQuerySchema.extend({
  human: z.string().optional().describe("With `evaluator`, one cell of the matrix. Otherwise the disagreements"),
  evaluator: z.string().optional(),
});

const interval = z.object({ low: z.number(), high: z.number() });
const rateSchema = z.object({
  rate: z.number().nullable(),
  interval: interval.nullable(),
  hits: z.int(),
  count: z.int(),
});
const sideSchema = z.object({ label: z.string(), passed: z.boolean().nullable() });

export const calibrationSchema = z.object({
  version: z.int(),
  level: z.enum(LEVELS),
  compared: z.int(),
  left_out: z
    .object({ tied: z.int(), unscored: z.int(), errors: z.int(), undecided: z.int() })
    .describe("Labelled items without a majority, a score or a verdict, and those that neither pass nor fail"),
  matrix: z.array(z.object({ human: sideSchema, evaluator: sideSchema, count: z.int() })),
  true_positive_rate: rateSchema.describe("Of what people passed, what the evaluator passed"),
  true_negative_rate: rateSchema.describe("Of what people failed, what the evaluator failed"),
  pass_rate: rateSchema.extend({ errors: z.int() }).describe("The evaluator's own, labelled or not"),
  corrected: z.object({ rate: z.number(), interval }).nullable(),
  withheld: z.string().nullable().describe("Why there is no corrected pass rate"),
  cautions: z.array(z.string()),
});

const saidSchema = z.object({ author: z.string().nullable(), label: z.string(), explanation: z.string().nullable() });

export const comparedSchema = z.object({
  id: z.string(),
  conversation_id: z.string(),
  message_id: z.string().nullable(),
  step_id: z.string().nullable(),
  opening: z.string().nullable(),
  quote: z.string().nullable(),
  human: sideSchema.extend({
    settled: z.boolean(),
    said: z.array(saidSchema).describe("Labels, notes and failure modes"),
  }),
  evaluator: sideSchema.extend({ explanation: z.string().nullable() }),
});

export type CalibrationQuery = z.infer<typeof calibrationQuerySchema>;
export type ComparedQuery = z.infer<typeof comparedQuerySchema>;
export type Rate = z.infer<typeof rateSchema>;
export type Side = z.infer<typeof sideSchema>;
export type Calibration = z.infer<typeof calibrationSchema>;
export type Compared = z.infer<typeof comparedSchema>;
