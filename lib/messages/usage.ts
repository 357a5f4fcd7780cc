import type { Usage } from "@/lib/conversations/schema";
import type { Json } from "@/lib/json/exact";
import { countOf, objectOf } from "@/lib/json/fields";

/** A provider's usage object, brought to one meaning: input includes the cache, and output includes reasoning. */
export function readUsage(value: Json | undefined): Usage | undefined {
  const usage = objectOf(value);
  const count = (...keys: string[]): number | undefined =>
    keys.map((key) => countOf(usage[key])).find((found) => found !== undefined);
  const input = objectOf(usage.prompt_tokens_details ?? usage.input_tokens_details ?? usage.input_token_details);
  const output = objectOf(usage.completion_tokens_details ?? usage.output_tokens_details ?? usage.output_token_details);
  // Anthropic counts the cache apart from its input, and Gemini counts thinking apart from its output.
  const cacheRead = count("cache_read_input_tokens");
  const cacheWrite = count("cache_creation_input_tokens");
  const thoughts = count("thoughtsTokenCount", "thoughts_token_count");
  const answer = count("output_tokens", "outputTokens", "candidatesTokenCount", "candidates_token_count");
  return usageOf({
    input_tokens:
      count("prompt_tokens", "promptTokenCount", "prompt_token_count", "inputTokens") ??
      plus(count("input_tokens"), cacheRead, cacheWrite),
    output_tokens: count("completion_tokens") ?? plus(answer, thoughts),
    cached_tokens:
      cacheRead ??
      countOf(input.cached_tokens ?? input.cache_read) ??
      count("cachedContentTokenCount", "cached_content_token_count"),
    cache_write_tokens: cacheWrite ?? countOf(input.cache_creation),
    reasoning_tokens: thoughts ?? countOf(output.reasoning_tokens ?? output.reasoning),
  });
}

/** A total with the parts that it left out. An unknown total stays unknown. */
export function plus(total: number | undefined, ...parts: (number | undefined)[]): number | undefined {
  return total === undefined ? undefined : parts.reduce((sum: number, part) => sum + (part ?? 0), total);
}

/** Undefined when neither total is known. */
export function usageOf(usage: Usage): Usage | undefined {
  return usage.input_tokens === undefined && usage.output_tokens === undefined ? undefined : usage;
}

/** Two accounts of one call, where the first wins and the second fills its gaps. */
export function completeUsage(first: Usage | undefined, second: Usage | undefined): Usage | undefined {
  if (!first || !second) return first ?? second;
  return {
    input_tokens: first.input_tokens ?? second.input_tokens,
    output_tokens: first.output_tokens ?? second.output_tokens,
    cached_tokens: first.cached_tokens ?? second.cached_tokens,
    cache_write_tokens: first.cache_write_tokens ?? second.cache_write_tokens,
    reasoning_tokens: first.reasoning_tokens ?? second.reasoning_tokens,
  };
}
