import { z } from "zod";
import { toolSchema } from "@/lib/conversations/schema";
import { isJsonObject } from "@/lib/json/exact";
import { textSchema, wordsSchema } from "@/lib/json/schema";
import { chatMessageSchema, modelSettingsSchema } from "@/lib/models/chat";

export const promptName = wordsSchema(128).refine((name) => !/^\.\.?$/.test(name), "Cannot be only dots");

/** It starts with a letter, so that it is never taken for a version. */
export const tagSchema = z
  .string()
  .regex(
    /^\p{L}[\p{L}\p{N}_.-]{0,63}$/u,
    "A tag starts with a letter, and has up to 64 letters, digits, dots, hyphens and underscores",
  );

const toolsSchema = z
  .array(
    toolSchema
      .extend({ name: z.string().min(1, "A tool needs a name").max(128) })
      .refine(({ parameters }) => parameters === undefined || isJsonObject(parameters), {
        path: ["parameters"],
        error: "Expected a JSON Schema object",
      }),
  )
  .max(256)
  .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, "Two tools have the same name");

export const promptBodySchema = z.object({
  messages: z.array(chatMessageSchema).min(1, "A prompt needs a message").max(200),
  tools: toolsSchema.default([]),
  settings: modelSettingsSchema.default({}),
});

export const promptInputSchema = promptBodySchema.extend({
  note: textSchema(1000).default("").describe("What changed"),
  tags: z.array(tagSchema).max(20).default([]).describe("These move to this version"),
});

export const promptSchema = promptBodySchema
  .extend({
    name: z.string(),
    version: z.int(),
    variables: z.array(z.string()),
    tags: z.array(z.string()),
    note: z.string(),
    archived: z.boolean(),
    created_at: z.iso.datetime(),
  })
  .meta({ id: "Prompt" });

export const promptListingSchema = promptSchema.extend({
  tagged: z.record(z.string(), z.int()).describe("The version that each of the prompt's tags is on"),
});

export type PromptBody = z.infer<typeof promptBodySchema>;
export type PromptInput = Pick<PromptBody, "messages"> & Partial<z.infer<typeof promptInputSchema>>;
export type Prompt = z.infer<typeof promptSchema>;
export type PromptListing = z.infer<typeof promptListingSchema>;
