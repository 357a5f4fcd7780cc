import { z } from "zod";
import { toolSchema, usageSchema } from "@/lib/conversations/schema";
import { jsonSchema } from "@/lib/json/schema";
import { turnSchema } from "@/lib/messages/turn";
import { modelSettingsSchema } from "@/lib/models/chat";

/** `check` is a guardrail or an evaluator; `other` is everything that is not about an agent. */
export const SPAN_KINDS = ["agent", "model", "tool", "retrieval", "check", "chain", "other"] as const;

export const traceSummarySchema = z
  .object({
    id: z.string(),
    name: z.string().describe("The root span's, else the earliest span's"),
    service: z.string().nullable(),
    started_at: z.iso.datetime(),
    duration_ms: z.number().nullable(),
    span_count: z.int(),
    error_count: z.int(),
    conversation_id: z.string().nullable(),
  })
  .meta({ id: "TraceSummary" });

export const spanRowSchema = z
  .object({
    id: z.string(),
    parent_id: z.string().nullable().describe("May name a span that has not arrived"),
    name: z.string(),
    kind: z.enum(SPAN_KINDS),
    start_ns: z.string().describe("Nanoseconds since 1970, in decimal"),
    duration_ms: z.number().nullable().describe("Null when the span ends before it starts"),
    failed: z.boolean(),
    model: z.string().nullable(),
    input_tokens: z.int().nullable().describe("On model calls only"),
    output_tokens: z.int().nullable(),
  })
  .meta({ id: "SpanRow" });

/** A list, since keys may repeat and their order is the sender's. */
const attributesSchema = z.array(z.object({ key: z.string(), value: jsonSchema }));

export const spanDetailSchema = spanRowSchema
  .extend({
    trace_id: z.string(),
    error: z.string().nullable(),
    model_call: z
      .object({
        input: z.array(turnSchema).describe("What the model saw, system text included"),
        output: turnSchema.nullable(),
        tools: z.array(toolSchema),
        settings: modelSettingsSchema,
        usage: usageSchema.nullable(),
      })
      .nullable(),
    input: jsonSchema.optional().describe("Of a tool, agent or chain"),
    output: jsonSchema.optional(),
    attributes: attributesSchema,
    dropped_attributes_count: z.int(),
    events: z.array(z.object({ name: z.string(), time_ns: z.string(), attributes: attributesSchema })),
    links: z.array(z.object({ trace_id: z.string(), span_id: z.string(), attributes: attributesSchema })),
    resource: attributesSchema,
    scope: z.object({ name: z.string(), version: z.string() }),
    clipped: z.boolean().optional().describe("With `clip`: some values were cut"),
  })
  .meta({ id: "SpanDetail" });

export type SpanKind = (typeof SPAN_KINDS)[number];
export type TraceSummary = z.infer<typeof traceSummarySchema>;
export type SpanRow = z.infer<typeof spanRowSchema>;
export type SpanDetail = z.infer<typeof spanDetailSchema>;
