import type { NewExample } from "@/lib/datasets/schema";
import type { ExampleCopy } from "@/lib/experiments/schema";
import type { JsonObject } from "@/lib/json/exact";
import { listOf, objectOf } from "@/lib/json/fields";
import type { Completion, ToolCall } from "@/lib/models/chat";
import type { Random } from "@/lib/stats/random";
import type { Played } from "./play";

/** A made-up model under one version of the prompt: how often it slips, and what it costs a million tokens. */
export type Router = { model: string; version: number; slips: number; price: number; ms: number };

export const ROUTERS: Router[] = [
  { model: "small", version: 1, slips: 0.42, price: 0.4, ms: 600 },
  { model: "large", version: 1, slips: 0.34, price: 3, ms: 1500 },
  { model: "small", version: 2, slips: 0.3, price: 0.4, ms: 650 },
  { model: "large", version: 2, slips: 0.05, price: 3, ms: 1600 },
];

/** First questions of the demo's customers, with the one call that the script has for each. */
export function routingExamples(played: Played[], count: number): NewExample[] {
  const clean = played.flatMap(({ turns: [turn] }) =>
    turn && !turn.mistake && turn.calls.length === 1 && !turn.calls[0]?.failed ? turn : [],
  );
  return clean.slice(0, count).map(({ user, calls }) => ({
    input: { question: user },
    expected: { tool_calls: calls.map(({ name, input }) => ({ name, arguments: input as JsonObject })) },
    metadata: { scripted: true },
    splits: [],
  }));
}

/** Every router slips on the least easy questions, and then has luck of its own. */
export function scriptedReply(
  { slips, price, ms }: Router,
  { input, expected }: ExampleCopy,
  ease: number,
  promptTokens: number,
  r: Random,
): Completion {
  const right = objectOf(listOf(expected.tool_calls)[0]);
  const call = { id: `call_${r.token(12)}`, name: String(right.name), arguments: right.arguments ?? {} };
  const detour: Omit<ToolCall, "id"> =
    call.name === "customer_support"
      ? { name: "product_search", arguments: { query: String(input.question) } }
      : { name: "customer_support", arguments: { issue_type: "other" } };
  const slipped = r.chance(0.04) || (r.chance(0.85) && ease < slips);
  const asks = slipped && r.chance(0.3);
  const made = slipped
    ? { ...call, ...detour }
    : r.chance(slips / 4)
      ? { ...call, arguments: { id: "unknown" } }
      : call;
  const usage = { input_tokens: promptTokens + r.int(0, 30), output_tokens: r.int(18, 60) };
  return {
    text: asks ? "Could you tell me a little more about what you need?" : "",
    tool_calls: asks ? [] : [made],
    finish_reason: asks ? "stop" : "tool-calls",
    usage,
    cost: ((usage.input_tokens + 4 * usage.output_tokens) * price) / 1e6,
    duration_ms: r.skewed(ms * 0.7, ms * 1.6),
  };
}
