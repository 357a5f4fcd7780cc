import { z } from "zod";
import { textSchema, wordsSchema } from "@/lib/json/schema";
import { labelSchema, rubricName } from "@/lib/rubrics/schema";
import { answerFields, explanationSchema, placeFields, samplingSchema } from "@/lib/scores/schema";
import { personName } from "@/lib/users/schema";

export const MAX_ANSWERS_PER_ITEM = 20;
export const MAX_FILL = 100_000;
/** The review screen renews its leases every minute. */
export const LEASE_SECONDS = 300;

const names = z.array(personName).max(200);

export const queueInputSchema = z.object({
  name: wordsSchema(80),
  instructions: textSchema(10_000).default(""),
  rubrics: z.array(rubricName).min(1, "Choose at least one").max(30).default(["overall"]),
  answers_per_item: z.int().min(1).max(MAX_ANSWERS_PER_ITEM).default(1),
  blind: z.boolean().default(true).describe("A reviewer gets no one else's scores of an item before answering it"),
  reviewers: names.default([]).describe("Empty when anyone may review"),
  closed: z.boolean().default(false).describe("A closed queue hands out nothing and hides nothing"),
});

const filling = {
  query: z.string().max(200_000).default("").describe("The conversation list's query string, such as tool=refund"),
  reviewers: names.default([]).describe("Assigns these items to them instead of the queue's reviewers"),
};
const seed = z.int32().optional().describe("The same seed picks the same conversations; random unless given");

export const fillInputSchema = z.discriminatedUnion("method", [
  z.object({
    method: z.enum(["selection", "filter"]),
    ...filling,
    picked_from: z.string().max(10_000).optional().describe("The filter of the list that a selection was made in"),
  }),
  z.object({ method: z.literal("sample"), ...filling, size: z.int().min(1).max(MAX_FILL), seed }),
  z.object({
    method: z.literal("continuous"),
    ...filling,
    rate: z.number().gt(0).max(1).default(1).describe("The share of new conversations to take"),
    seed,
  }),
]);

export const newQueueSchema = queueInputSchema.extend({ fill: fillInputSchema.optional() });

export const fillSchema = z.object({
  id: z.string(),
  sampling: samplingSchema,
  reviewers: z.array(z.string()),
  running: z.boolean(),
  items: z.int().describe("Those that it added; a conversation is in a queue once"),
  created_at: z.iso.datetime(),
});

export const progressSchema = z.object({
  items: z.int(),
  complete: z.int().describe("Items that have all their answers"),
  answers: z.int(),
  wanted: z.int().describe("The answers that all items need together"),
  answered: z.int().describe("By the reviewer who asks, as are the next two"),
  skipped: z.int().describe("And still in need of an answer"),
  left: z.int().describe("Items that they could still answer, whoever holds them now"),
});

export const queueSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    instructions: z.string(),
    rubrics: z.array(z.string()),
    answers_per_item: z.int(),
    blind: z.boolean(),
    reviewers: z.array(z.string()),
    closed: z.boolean(),
    created_at: z.iso.datetime(),
    progress: progressSchema,
  })
  .meta({ id: "Queue" });

export const queueDetailSchema = queueSchema.extend({
  fills: z.array(fillSchema),
  team: z.array(z.object({ name: z.string(), answered: z.int(), skipped: z.int(), active: z.boolean() })),
});

/** A reviewer's form for one item. It is a draft until it is given as the answer. */
export const formSchema = z.object({
  answers: z.record(z.string(), z.object(answerFields)).default({}).describe("By the rubric's name"),
  note: explanationSchema.default(""),
  failure_modes: z.array(labelSchema).max(30).default([]),
  pin: z.object(placeFields).nullable().default(null).describe("The first mistake, which the failure modes mark too"),
});

export const STATES = ["open", "answered", "skipped"] as const;

export const reviewSchema = z
  .object({ conversation_id: z.string(), state: z.enum(STATES), form: formSchema.nullable(), version: z.int() })
  .meta({ id: "Review" });

export const reviewInputSchema = z.object({
  state: z.enum(STATES).describe("open saves a draft, and takes back an answer or a skip"),
  form: formSchema.prefault({}),
  version: z.int().optional().describe("Refused with 409 if another tab has saved since this version"),
  writer: textSchema(64, 1).optional().describe("Names a tab, whose own earlier saves never make it stale"),
  sequence: z.int32().default(0).describe("Counts that tab's saves, so that one which is sent twice counts once"),
  last_message_id: textSchema(256, 1).nullish(),
});

export const drawInputSchema = z.object({
  count: z.int().min(0).max(10).default(1).describe("How many items to hold. 0 gives all of them back"),
  keep: z
    .array(textSchema(256))
    .max(10)
    .default([])
    .describe("Conversations on the reviewer's screen, which come first and keep the ids given here"),
  except: z.array(textSchema(256)).max(1000).default([]).describe("Conversations whose answers are still on their way"),
  skipped: z.boolean().default(false).describe("First returns the reviewer's skipped items to the queue"),
});

export const drawSchema = z.object({ reviews: z.array(reviewSchema), progress: progressSchema });

export const itemSchema = z.object({
  id: z.string(),
  conversation_id: z.string(),
  opening: z.string().nullable(),
  answers: z.int(),
  answered_by: z.array(z.string()),
  skipped_by: z.array(z.string()),
});

export type QueueInput = z.infer<typeof queueInputSchema>;
export type FillInput = z.infer<typeof fillInputSchema>;
export type Fill = z.infer<typeof fillSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type Queue = z.infer<typeof queueSchema>;
export type QueueDetail = z.infer<typeof queueDetailSchema>;
export type Form = z.infer<typeof formSchema>;
export type Review = z.infer<typeof reviewSchema>;
export type ReviewInput = z.infer<typeof reviewInputSchema>;
export type DrawInput = z.infer<typeof drawInputSchema>;
export type Draw = z.infer<typeof drawSchema>;
export type Item = z.infer<typeof itemSchema>;
