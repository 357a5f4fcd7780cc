import { calcPrice } from "@pydantic/genai-prices";
import type { Usage } from "@/lib/conversations/schema";

export type PricedCall = { model?: string; provider?: string; usage?: Usage; at: Date };

// A growing conversation prices its earlier calls again at every turn, and a look-up costs more than their assembly.
const priced = new Map<string, number | undefined>();

/** US dollars at the list price of that day, or undefined when the price or either total is unknown. */
export function costOf(call: PricedCall): number | undefined {
  const key = JSON.stringify([call.model, call.provider, call.usage, call.at.getTime()]);
  if (!priced.has(key)) {
    if (priced.size >= 20_000) priced.clear();
    priced.set(key, listPrice(call));
  }
  return priced.get(key);
}

function listPrice({ model, provider, usage, at }: PricedCall): number | undefined {
  if (!model || usage?.input_tokens === undefined || usage.output_tokens === undefined) return undefined;
  // The list takes the cache as a part of the input, and prices that part once.
  const tokens = {
    input_tokens: usage.input_tokens,
    output_tokens: usage.output_tokens,
    cache_read_tokens: usage.cached_tokens,
    cache_write_tokens: usage.cache_write_tokens,
  };
  // Libraries name the client, such as `openai.chat`, whichever provider is behind it.
  for (const providerId of [provider?.toLowerCase().replace(/\.(chat|responses|messages)$/, ""), undefined]) {
    try {
      const price = calcPrice(tokens, model, { providerId, timestamp: at });
      if (price) return price.total_price;
    } catch {
      return undefined; // counts that contradict each other, such as more cached tokens than input
    }
  }
  return undefined;
}
