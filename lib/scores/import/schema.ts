import { z } from "zod";
import { personName } from "@/lib/users/schema";
import { SCORE_SOURCES, scoreSchema } from "../schema";

/** All of a file's scores are written in one transaction. */
export const MAX_IMPORTED_SCORES = 50_000;

export const ID_FIELDS = ["conversation_id", "session_id", "trace_id", "span_id"] as const;

const column = z.string().min(1);

export const mappingSchema = z.object({
  id_key: column.optional().describe("The column that says which conversation a row is about"),
  match: z
    .string()
    .regex(/^((conversation|session|trace|span)_id|meta\..+)$/s, `Expected ${ID_FIELDS.join(", ")} or meta.KEY`)
    .optional()
    .describe(`What that column holds: ${ID_FIELDS.join(", ")}, or meta.KEY for a value of the metadata`),
  score_keys: z
    .union([column.transform((one) => [one]), z.array(column)])
    .optional()
    .describe("A column whose header is a score's name; repeat for several. Without any, each row has a `name`"),
  author_key: column.optional(),
  explanation_key: column.optional(),
});

export const labelImportQuerySchema = mappingSchema.extend({
  author: personName.optional().describe("For rows that name none"),
  source: z.enum(SCORE_SOURCES).optional().describe("For rows that name none; human unless given"),
  guess: z.stringbool().default(true).describe("Columns that are not given are guessed from their headers"),
  preview: z.stringbool().default(false).describe("Checks the file and keeps nothing"),
});

export const labelImportSchema = z.object({
  imported: z.int().describe("New scores"),
  replaced: z.int().describe("Scores that differ from their author's earlier ones, which history keeps"),
  unchanged: z.int(),
  waiting: z.int().describe("Of all these, the ones whose session, trace or span has not arrived"),
  columns: z.array(z.string()),
  mapping: mappingSchema.extend({ score_keys: z.array(z.string()).optional() }).describe("As given or guessed"),
  sample: z.array(scoreSchema),
  notes: z.array(z.string()),
  problem: z.string().nullable().describe("In a preview, what would refuse the import"),
});

export type Mapping = z.infer<typeof mappingSchema>;
export type LabelImportQuery = z.infer<typeof labelImportQuerySchema>;
export type LabelImport = z.infer<typeof labelImportSchema>;
