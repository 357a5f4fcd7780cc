import { findProvider } from "@pydantic/genai-prices";
import type { Usage } from "@/lib/conversations/schema";
import { costOf } from "./prices";
import type { Connection } from "./schema";

/** US dollars at the connection's own price for the model, else at the list price, else null. */
export function costOn({ provider, base_url, prices }: Connection, model: string, usage: Usage): number | null {
  const { input_tokens, output_tokens, cached_tokens = 0 } = usage;
  if (input_tokens === undefined || output_tokens === undefined) return null;
  const price = prices.find((own) => own.model === model);
  if (price) {
    const cached = Math.min(cached_tokens, input_tokens);
    const input = (input_tokens - cached) * price.input + cached * (price.cached_input ?? price.input);
    return (input + output_tokens * price.output) / 1e6;
  }
  // What a hosted model of the same name costs says nothing about one on a server of the user's own.
  const seller = provider === "compatible" ? findProvider({ providerApiUrl: base_url })?.id : provider;
  return seller ? (costOf({ model, provider: seller, usage, at: new Date() }) ?? null) : null;
}
