import type { JsonObject } from "@/lib/json/exact";
import { random, times } from "@/lib/stats/random";
import { agentSpan, modelSpan, say, toolSpan } from "./spans";

export type PlannedCall = { tool: string; failed: boolean; ms: number };

/** What a generated conversation holds, for a test to count without the product's help. */
export type Planned = {
  session: string;
  start: number;
  ms: number;
  model: string;
  agent: string;
  version: number;
  plan: string | undefined;
  calls: PlannedCall[];
};

export const UNPRICED_MODEL = "home-made-7b";
/** Every conversation passes this filter, and a filter with a mark is always scanned. */
export const SCANNED = `mark=${JSON.stringify({ kind: "group", by: "model", not: [] })}`;

const SKETCH_EPOCH = Date.UTC(2026, 0, 5);
const TOOLS = ["lookup_order", "lookup_order", "search", "search", "refund", "send_mail", 'odd "tool", 鉄瓶'];

/** One conversation for each start. */
export function planTraffic(seed: number, starts: number[]): Planned[] {
  const r = random(seed, 0);
  return starts.map((start, index) => ({
    session: `chat-${seed}-${index}`,
    start,
    ms: r.int(20_000, 90_000),
    model: r.pick(["gpt-4o", "gpt-4o", "gpt-4o-mini", UNPRICED_MODEL]),
    agent: r.pick(["sales", "support"]),
    version: r.int(1, 3),
    plan: r.pick(["free", "free", "pro", "a=b&c", undefined]),
    calls: times(r.int(0, 5), () => ({ tool: r.pick(TOOLS), failed: r.chance(0.2), ms: r.int(1, 900) })),
  }));
}

/** An agent's span, a model call before each tool call, and a last model call. */
export function spansOf({ session, start, ms, model, agent, version, plan, calls }: Planned): JsonObject[] {
  const at = start - SKETCH_EPOCH;
  const shared = { trace: session, parent: session, session };
  const labels = {
    "prompt.id": "desk",
    "llm.prompt_template.version": `${version}`,
    metadata: JSON.stringify({ plan }),
  };
  const history = [say.user(`Question of ${session}`)];
  const ask = (turn: number, reply: JsonObject): JsonObject =>
    modelSpan({
      ...shared,
      id: `${session} model ${turn}`,
      at: at + turn * 2000,
      model,
      history: [...history],
      reply,
      attributes: labels,
    });
  const spans = [agentSpan({ trace: session, id: session, session, name: agent, at, ms })];
  for (const [turn, call] of calls.entries()) {
    const [id, input] = [`${session} call ${turn}`, `{"turn":${turn}}`];
    const reply = say.calls([id, call.tool, input]);
    const outcome = call.failed ? { error: "It timed out" } : { output: "fine" };
    spans.push(
      ask(turn, reply),
      toolSpan({ ...shared, id, name: call.tool, at: at + turn * 2000 + 600, ms: call.ms, input, ...outcome }),
    );
    history.push(reply, say.result(id, call.failed ? "Error: It timed out" : "fine"));
  }
  return [...spans, ask(calls.length, say.reply("Done."))];
}
