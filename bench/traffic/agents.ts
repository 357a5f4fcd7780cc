import { type Random, random, times } from "@/lib/stats/random";
import { type Writer, writer } from "./prose";

export type Tool = { type: "function"; function: { name: string; description: string; parameters: object } };
export type Agent = { name: string; model: string; prompt: string; tools: Tool[] };

const MODELS = ["gpt-4o", "gpt-4o-mini", "gpt-4.1"];
const VERBS = ["search", "get", "list", "update", "create", "check"];
const NOUNS = ["orders", "tickets", "documents", "invoices", "flights", "accounts", "products"];

function makeAgent(seed: number, index: number): Agent {
  const r = random(seed, -1 - index);
  const prose = writer(r);
  const tools = times(
    r.int(4, 7),
    (i): Tool => ({
      type: "function",
      function: {
        name: `${r.pick(VERBS)}_${NOUNS[i]}`,
        description: prose(80),
        parameters: {
          type: "object",
          properties: {
            query: { type: "string", description: prose(20) },
            limit: { type: "integer", description: prose(20) },
          },
          required: ["query"],
        },
      },
    }),
  );
  return { name: `${NOUNS[index]}_agent`, model: r.pick(MODELS), prompt: prose(2000), tools };
}

export function makeAgents(seed: number): Agent[] {
  return times(5, (index) => makeAgent(seed, index));
}

export function toolResult(r: Random, prose: Writer): string {
  if (r.chance(0.3)) return prose(r.skewed(100, 3000));
  const results = times(r.skewed(1, 8), () => ({
    id: r.hex(12),
    status: r.pick(["open", "closed", "pending", "shipped"]),
    amount: r.int(100, 99_999) / 100,
    updated_at: new Date(Date.UTC(2025, 0) + r.int(0, 3e7) * 1000).toISOString(),
    summary: prose(r.skewed(20, 250)),
  }));
  return JSON.stringify({ results, total: results.length });
}
