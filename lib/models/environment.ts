import { warn } from "@/lib/config/log";
import { shared } from "@/lib/config/shared";
import { baseUrlSchema, DEFAULT_LIMITS, DEFAULT_URLS, type Endpoint, type ProviderKind } from "./schema";

type Usual = { name: string; provider: ProviderKind; keys: string[]; urlVariable?: string; url?: string };

const USUAL: Usual[] = [
  { name: "openai", provider: "openai", keys: ["OPENAI_API_KEY"], urlVariable: "OPENAI_BASE_URL" },
  { name: "anthropic", provider: "anthropic", keys: ["ANTHROPIC_API_KEY"], urlVariable: "ANTHROPIC_BASE_URL" },
  { name: "google", provider: "google", keys: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"] },
  { name: "groq", provider: "compatible", keys: ["GROQ_API_KEY"], url: "https://api.groq.com/openai/v1" },
];

export function readEndpoints(env: Record<string, string | undefined>): Endpoint[] {
  return USUAL.flatMap(({ name, provider, keys, urlVariable = "", url }): Endpoint[] => {
    const apiKey = keys.map((key) => env[key]?.trim()).find(Boolean);
    if (!apiKey) return [];
    const address = baseUrlSchema.safeParse(env[urlVariable]?.trim() || url || DEFAULT_URLS[provider]);
    if (!address.success) {
      warn(`there is no connection ${name}: ${urlVariable}: ${address.error.issues[0]?.message}`);
      return [];
    }
    // Anthropic's own libraries take this variable without the version, and the AI SDK takes it with.
    const base_url = provider === "anthropic" ? address.data.replace(/(\/v1)?$/, "/v1") : address.data;
    const given = { source: "environment", key: "environment" } as const;
    return [{ connection: { name, provider, base_url, ...given, ...DEFAULT_LIMITS, prices: [] }, apiKey }];
  });
}

/** The connections that every project has because the server's environment holds their keys. */
export function environmentEndpoints(): Endpoint[] {
  return shared("environment connections", () => readEndpoints(process.env));
}
