import { z } from "zod";
import { datasetName, datasetSchema, exampleSchema } from "../schema";

const columns = z.union([z.string().transform((one) => [one]), z.array(z.string())]).default([]);

export const mappingSchema = z.object({
  expected_keys: columns.describe("Columns of expected values, comma-separated or repeated"),
  metadata_keys: columns,
  output_key: z.string().optional().describe("The column that becomes `expected.output`, the expected reply"),
  split_keys: columns.describe("Columns that name splits, with commas between several"),
  ignore_keys: columns,
  json_keys: columns.describe("Columns whose text is parsed as JSON"),
  nested: z.stringbool().default(false).describe("Each record is `{input, expected?, metadata?, splits?, id?}`"),
  sheet: z.string().optional().describe("Of a workbook; the first that holds anything unless given"),
});

export const uploadQuerySchema = mappingSchema.extend({
  name: datasetName.describe("A name that is taken gets a new version"),
  mode: z.enum(["replace", "append"]).default("replace").describe("Whether the file is all of that version"),
});

export const uploadSchema = datasetSchema.extend({ notes: z.array(z.string()).describe("What was assumed") });

export const previewSchema = z.object({
  format: z.string(),
  sheet: z.string().nullable(),
  sheets: z.array(z.string()),
  columns: z.array(z.object({ name: z.string(), sample: z.string().describe("The start of its first value") })),
  mapped: z.boolean().describe("False for an export, which says itself what its columns are"),
  example_count: z.int(),
  sample: z.array(exampleSchema.omit({ id: true })).describe("The first three"),
  notes: z.array(z.string()),
  problem: z.string().nullable().describe("What would refuse the file with these columns"),
});

export type Mapping = z.infer<typeof mappingSchema>;
export type UploadQuery = z.infer<typeof uploadQuerySchema>;
export type Upload = z.infer<typeof uploadSchema>;
export type Preview = z.infer<typeof previewSchema>;
