import { z } from "zod";
import { jsonObjectSchema, textSchema, wordsSchema } from "@/lib/json/schema";

export const MAX_SPLITS = 100;

export const datasetName = wordsSchema(200);
export const splitName = wordsSchema(60).refine((name) => !name.includes(","), "A split's name cannot hold a comma");
export const splitsSchema = z.array(splitName).max(MAX_SPLITS);

export const exampleInputSchema = z.object({
  input: jsonObjectSchema.refine((input) => Object.keys(input).length > 0, "An example needs at least one input"),
  expected: jsonObjectSchema.default({}),
  metadata: jsonObjectSchema.default({}),
  splits: splitsSchema.default([]),
});

export const exampleSchema = z
  .object({
    id: z.string().describe("The same in every version"),
    input: jsonObjectSchema,
    expected: jsonObjectSchema,
    metadata: jsonObjectSchema,
    splits: z.array(z.string()),
  })
  .meta({ id: "Example" });

export const versionSchema = z.object({
  version: z.int(),
  example_count: z.int(),
  splits: z.array(z.string()),
  added: z.int().describe("Against the version before, as are the next two"),
  changed: z.int(),
  removed: z.int(),
  note: z.string(),
  author: z.string().nullable(),
  created_at: z.iso.datetime(),
});

export const datasetSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    description: z.string(),
    version: z.int().describe("The newest; 0 until it has had an example"),
    example_count: z.int(),
    splits: z.array(z.string()),
    created_at: z.iso.datetime(),
    updated_at: z.iso.datetime(),
  })
  .meta({ id: "Dataset" });

export const datasetInputSchema = z.object({ name: datasetName, description: textSchema(2000).default("") });

export const selectionSchema = z.object({
  version: z.coerce.number().int().min(1).max(1e9).optional().describe("The newest unless given"),
  split: textSchema(256).optional(),
  q: textSchema(1000).optional().describe("A substring of any value, in any letter case"),
});

const updateSchema = z
  .object({
    id: textSchema(64),
    input: exampleInputSchema.shape.input.optional().describe("With it, `expected` and `metadata` are replaced too"),
    expected: jsonObjectSchema.optional(),
    metadata: jsonObjectSchema.optional(),
    splits: splitsSchema.optional(),
  })
  .refine(({ input, expected, metadata }) => input ?? !(expected ?? metadata), "Give `input` as well");

export const editSchema = z.strictObject({
  add: z.array(exampleInputSchema).default([]),
  update: z.array(updateSchema).default([]),
  remove: z.array(textSchema(64)).default([]).describe("Ids. Earlier versions keep these examples"),
  version: z.int32().optional().describe("Refused with 409 if one of these examples has changed since this version"),
  note: wordsSchema(300).default("Edited"),
});

const chosen = {
  ids: z.array(textSchema(64)).optional().describe("Without them, all that `split` and `q` select"),
  ...selectionSchema.omit({ version: true }).shape,
  version: z.int32().optional().describe("Refused with 409 unless this is the newest version"),
};

export const bulkSchema = z.discriminatedUnion("action", [
  z.strictObject({ action: z.literal("remove"), ...chosen }),
  z.strictObject({
    action: z.enum(["add_to_split", "remove_from_split"]),
    name: splitName,
    percent: z.int().min(1).max(100).default(100).describe("A random part of them, the same each time"),
    ...chosen,
  }),
]);

export const addedSchema = z.object({ added: z.int(), duplicates: z.int().describe("Already in the dataset") });

export type Edit = z.infer<typeof editSchema>;
export type Bulk = z.infer<typeof bulkSchema>;
export type Added = z.infer<typeof addedSchema>;
export type Example = z.infer<typeof exampleSchema>;
export type Version = z.infer<typeof versionSchema>;
export type Dataset = z.infer<typeof datasetSchema>;
export type DatasetInput = z.infer<typeof datasetInputSchema>;
export type Selection = z.infer<typeof selectionSchema>;
export type Body = Pick<Example, "input" | "expected" | "metadata">;

/** An `id` counts only if the dataset has it. Without `splits`, an example that the dataset has keeps its own. */
export type NewExample = Pick<Example, "input"> & Partial<Example>;
