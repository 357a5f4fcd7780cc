import { z } from "zod";
import { usageSchema } from "@/lib/conversations/schema";
import { numberSchema, wordsSchema } from "@/lib/json/schema";
import { toolCallSchema } from "./chat";

export const PROVIDER_KINDS = ["openai", "anthropic", "google", "compatible"] as const;
export type ProviderKind = (typeof PROVIDER_KINDS)[number];

export const DEFAULT_URLS: Record<ProviderKind, string | undefined> = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
  compatible: undefined,
};

export const DEFAULT_LIMITS = { concurrency: 8, timeout_seconds: 120 };

export const connectionName = z
  .string()
  .regex(/^[A-Za-z0-9][\w.-]{0,63}$/, "Use up to 64 letters, digits, dots, hyphens and underscores");

/** An address is shown and a key is not, so an address has no part in which a key could sit. */
export const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: "Expected an address that starts with http:// or https://", abort: true })
  .max(2000)
  .refine((url) => {
    const { username, password } = new URL(url);
    return !username && !password && !/[?#]/.test(url);
  }, "Cannot have a user, a password, a query or a fragment")
  .overwrite((url) => new URL(url).href.replace(/\/+$/, ""));

const dollars = numberSchema.pipe(z.number().min(0).max(1_000_000));

const priceSchema = z
  .object({ model: wordsSchema(256), input: dollars, output: dollars, cached_input: dollars.optional() })
  .describe("US dollars for a million tokens");

const limits = {
  concurrency: z.int().min(1).max(200).default(DEFAULT_LIMITS.concurrency).describe("Calls at once, on each server"),
  timeout_seconds: numberSchema
    .pipe(z.number().min(0.1).max(3600))
    .default(DEFAULT_LIMITS.timeout_seconds)
    .describe("For one attempt"),
  prices: z
    .array(priceSchema)
    .max(200)
    .refine((prices) => new Set(prices.map(({ model }) => model)).size === prices.length, "A model has two prices")
    .default([]),
};

export const connectionInputSchema = z.object({
  provider: z.enum(PROVIDER_KINDS),
  base_url: baseUrlSchema.optional().describe("By default, the provider's own"),
  api_key: z
    .string()
    .trim()
    .regex(/^[!-~]{1,4096}$/, "A key is one word of visible ASCII characters")
    .nullish()
    .describe("Left out, the stored key stays. Null removes it"),
  ...limits,
});

export const connectionSchema = z
  .object({
    name: z.string(),
    provider: z.enum(PROVIDER_KINDS),
    base_url: z.string(),
    source: z.enum(["settings", "environment"]),
    key: z.enum(["stored", "environment", "unreadable", "none"]).describe("Where its key is. Never the key itself"),
    ...limits,
  })
  .meta({ id: "Connection" });

export const completionSchema = z
  .object({
    text: z.string(),
    thinking: z.string().optional(),
    tool_calls: z.array(toolCallSchema),
    finish_reason: z.string(),
    usage: usageSchema,
    cost: z.number().nullable(),
    duration_ms: z.number(),
  })
  .meta({ id: "Completion" });

export const checkSchema = z.object({ ok: z.boolean(), message: z.string() });

export type Price = z.infer<typeof priceSchema>;
export type ConnectionInput = z.input<typeof connectionInputSchema>;
export type Connection = z.infer<typeof connectionSchema>;
export type Check = z.infer<typeof checkSchema>;

/** A connection as a call needs it. It never leaves `lib/models`. */
export type Endpoint = { connection: Connection; apiKey: string | undefined };
