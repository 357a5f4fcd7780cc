import { z } from "zod";
import { jsonObjectSchema, jsonSchema, numberSchema, textSchema, wordsSchema } from "@/lib/json/schema";
import { labelSchema, MAX_CHOICES, scoreName } from "@/lib/rubrics/schema";
import { personName } from "@/lib/users/schema";

export const SCORE_SOURCES = ["human", "user", "code", "judge", "environment"] as const;
export const TARGETS = ["conversation", "message", "step", "trace", "span"] as const;
export const MAX_QUOTE = 300;
export const MAX_ERROR = 2000;

const id = textSchema(256, 1);
const hex = (digits: number): z.ZodType<string, string> =>
  z
    .string()
    .regex(new RegExp(`^[0-9a-fA-F]{${digits}}$`), `Expected ${digits} hex digits`)
    .toLowerCase();

export const explanationSchema = textSchema(100_000);

export const correctionSchema = z.union([
  z.object({ content: z.string() }),
  z.object({ tool_call: z.object({ name: wordsSchema(256), arguments: jsonSchema }) }),
]);

export const samplingSchema = z
  .object({
    method: z.enum(["selection", "filter", "sample", "continuous"]),
    query: z.string().describe("The conversation list's filter"),
    population: z.int().optional().describe("How many conversations matched"),
    size: z.int().optional(),
    rate: z.number().optional(),
    seed: z.int().optional(),
  })
  .meta({ id: "Sampling" });

export const placeFields = {
  message_id: id.nullish(),
  step_id: id.nullish(),
  quote: textSchema(MAX_QUOTE).nullish().describe("With it, a message or step that has lost its id is no error"),
};

export const answerFields = {
  label: labelSchema.nullish(),
  labels: z.array(labelSchema).max(MAX_CHOICES).nullish().describe("For a multiple choice"),
  value: z.preprocess((given) => (typeof given === "boolean" ? Number(given) : given), numberSchema).nullish(),
  explanation: explanationSchema.nullish(),
  rubric_version: z.int32().nullish().describe("With it, the answer has to fit that version of the rubric"),
};

export const scoreInputSchema = z
  .object({
    conversation_id: id.nullish(),
    session_id: z.string().min(1).max(10_000).nullish(),
    trace_id: hex(32).nullish(),
    span_id: hex(16).nullish(),
    ...placeFields,
    name: scoreName,
    ...answerFields,
    correction: correctionSchema.nullish(),
    error: textSchema(MAX_ERROR, 1).nullish().describe("Why there is no verdict. It counts as neither pass nor fail"),
    evaluator_version: z.int32().positive().nullish().describe("With it, no rubric grades the score"),
    passed: z.boolean().nullish().describe("With evaluator_version: whether the value passes"),
    source: z.enum(SCORE_SOURCES).nullish().describe("human unless given"),
    author: personName.nullish().describe("The reviewer unless given"),
    key: textSchema(256).nullish().describe("Tells apart one author's scores of one name on one target"),
    meta: jsonObjectSchema.nullish(),
    version: z.int().nullish().describe("Refused with 409 unless the score has this version now; 0 for a new one"),
  })
  .refine(
    (score) => score.conversation_id ?? score.session_id ?? score.trace_id ?? score.span_id,
    "Name the target by conversation_id, session_id, trace_id or span_id",
  )
  .refine(
    ({ label, labels, value, explanation, correction, error }) =>
      (label ?? labels ?? value ?? correction ?? error ?? (explanation || null)) !== null,
    "Give a label, a value, an explanation or a correction",
  )
  .refine(({ label, labels, value, error }) => !error || (label ?? labels?.[0] ?? value ?? null) === null, {
    path: ["error"],
    error: "A score with an error has no label or value",
  });

/** What an edit can change, and so what history keeps. */
export const revisionSchema = z.object({
  version: z.int(),
  author: z.string().nullable(),
  label: z.string().nullable(),
  labels: z.array(z.string()),
  value: z.number().nullable(),
  passed: z.boolean().nullable(),
  explanation: z.string().nullable(),
  error: z.string().nullable().describe("Why there is no verdict"),
  correction: correctionSchema.nullable(),
  meta: jsonObjectSchema.nullable(),
  rubric_version: z.int().nullable(),
  queue_id: z.string().nullable(),
  sampling: samplingSchema.nullable(),
  blind: z.boolean().describe("Its author could see no other scores"),
  last_message_id: z.string().nullable().describe("Where the conversation ended when it was scored"),
  deleted: z.boolean(),
  updated_at: z.iso.datetime(),
});

export const scoreSchema = z
  .object({
    id: z.string(),
    target: z.enum(TARGETS),
    conversation_id: z
      .string()
      .nullable()
      .describe("Null until the target has arrived, or if it is in no conversation"),
    message_id: z.string().nullable(),
    step_id: z.string().nullable(),
    session_id: z.string().nullable(),
    trace_id: z.string().nullable(),
    span_id: z.string().nullable(),
    quote: z.string().nullable().describe("The start of the message or step that it marks"),
    detached: z.boolean().describe("That message or step is no longer in the conversation"),
    name: z.string(),
    source: z.enum(SCORE_SOURCES),
    key: z.string(),
    evaluator_version: z.int().nullable(),
    ...revisionSchema.shape,
    created_at: z.iso.datetime(),
  })
  .meta({ id: "Score" });

/** Equal scores of one conversation, counted. */
export const briefSchema = scoreSchema
  .pick({ name: true, source: true, label: true, labels: true, value: true, passed: true })
  .extend({ settled: z.boolean(), errored: z.boolean(), count: z.int() });

export const scoreNameSchema = z.object({
  name: z.string(),
  count: z.int(),
  sources: z.array(z.enum(SCORE_SOURCES)),
  valued: z.boolean().describe("Some of its scores have a value"),
  labels: z.array(z.object({ label: z.string(), count: z.int() })).describe("The commonest 50"),
});

export type ScoreSource = (typeof SCORE_SOURCES)[number];
export type Correction = z.infer<typeof correctionSchema>;
export type Sampling = z.infer<typeof samplingSchema>;
export type ScoreInput = z.infer<typeof scoreInputSchema>;
export type Revision = z.infer<typeof revisionSchema>;
export type Score = z.infer<typeof scoreSchema>;
export type Brief = z.infer<typeof briefSchema>;
export type ScoreName = z.infer<typeof scoreNameSchema>;
