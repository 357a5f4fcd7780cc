import { z } from "zod";
import { numberSchema, textSchema, wordsSchema } from "@/lib/json/schema";
import { BUILT_IN_NAMES } from "@/lib/scores/names";

export const MAX_CHOICES = 50;

export const scoreName = wordsSchema(128);
export const labelSchema = wordsSchema(256);
export const rubricName = scoreName.refine(
  (name) => !BUILT_IN_NAMES.includes(name),
  "Annotations use this name already",
);

const asked = {
  question: wordsSchema(500),
  guidance: textSchema(10_000).default(""),
};

const passing = {
  direction: z.enum(["higher", "lower"]).default("higher").describe("Which values are better"),
  threshold: numberSchema.nullable().default(1).describe("The worst value that passes; null if none does or fails"),
};

export const choicesSchema = z
  .array(z.object({ label: labelSchema, value: numberSchema.nullable().default(null) }))
  .min(2, "Give at least two choices")
  .max(MAX_CHOICES)
  .refine(
    (list) => new Set(list.map(({ label }) => label.toLowerCase())).size === list.length,
    "Two choices have the same label",
  );

export const definitionSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("pass_fail"), ...asked }),
  z.object({ type: z.literal("choice"), ...asked, ...passing, choices: choicesSchema }),
  z.object({ type: z.literal("multiple_choice"), ...asked, choices: choicesSchema }),
  z
    .object({
      type: z.literal("scale"),
      ...asked,
      ...passing,
      threshold: passing.threshold.default(null),
      min: z.int32(),
      max: z.int32(),
    })
    .refine(({ min, max }) => min < max, { path: ["max"], error: "Must be above the lowest value" }),
  z.object({ type: z.literal("text"), ...asked }),
]);

export const rubricSchema = z
  .object({ name: z.string(), version: z.int(), archived: z.boolean(), created_at: z.iso.datetime() })
  .and(definitionSchema)
  .meta({ id: "Rubric" });

export type Definition = z.infer<typeof definitionSchema>;
export type Rubric = z.infer<typeof rubricSchema>;
export type Choice = { label: string; value: number | null };
