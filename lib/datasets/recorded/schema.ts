import { z } from "zod";
import { textSchema } from "@/lib/json/schema";
import { addedSchema, datasetName, datasetSchema, exampleSchema, splitsSchema } from "../schema";

export const MAX_CONVERSATIONS = 10_000;

export const takingSchema = z.object({
  query: z.string().max(200_000).describe("The conversation list's query string, such as tool=refund or id=A"),
  at: textSchema(256, 1).optional().describe("The id of one message or step, when the query finds one conversation"),
  turns: z
    .enum(["first", "last", "all", "corrected"])
    .default("first")
    .describe("With first or last, a conversation that has corrected turns gives those instead"),
  recorded: z.boolean().default(true).describe("Where nobody corrected the agent, what it did is expected"),
  splits: splitsSchema.default([]),
});

export const fromConversationsSchema = takingSchema.extend({
  name: datasetName.describe("The dataset, which is made if there is none"),
});

const counts = {
  corrected: z.int().describe("Examples whose expected value is a reviewer's correction"),
  skipped: z.int().describe("Conversations that gave no example"),
};

export const takenSchema = addedSchema.extend({
  ...counts,
  updated: z.int().describe("Already in the dataset, and corrected since"),
  dataset: datasetSchema,
});

export const takingPreviewSchema = z.object({
  example_count: z.int(),
  ...counts,
  sample: exampleSchema.omit({ id: true }).nullable(),
});

export type Taking = z.infer<typeof takingSchema>;
export type Taken = z.infer<typeof takenSchema>;
export type TakingPreview = z.infer<typeof takingPreviewSchema>;
