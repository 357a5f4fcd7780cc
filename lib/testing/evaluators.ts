import type { Agent, Message, Step } from "@/lib/conversations/schema";
import type { Subject } from "@/lib/evaluators/item";
import type { Json, JsonObject } from "@/lib/json/exact";

export type Turn = { user: string; steps?: Partial<Step>[]; reply?: string };

export function called(name: string, given: Json = {}, rest: Partial<Step> = {}): Partial<Step> {
  return { tool_call: { name, arguments: given }, tool_result: "ok", ...rest };
}

/** A conversation that is in no database. Its messages are m0, m1 and so on, and its steps s0.0, s0.1. */
export function subjectOf(turns: Turn[], tools: Agent["tools"] = {}, expected?: JsonObject): Subject {
  const messages = turns.flatMap(({ user, steps = [], reply }, turn): Message[] => [
    { id: `m${2 * turn}`, sequence_number: 2 * turn, role: "user", content: user, steps: [] },
    {
      id: `m${2 * turn + 1}`,
      sequence_number: 2 * turn + 1,
      role: "assistant",
      content: reply ?? null,
      steps: steps.map((step, order) => ({ id: `s${turn}.${order}`, step_order: order, ...step })),
    },
  ]);
  const unnamed = { name: null, description: null, session_id: null, user_id: null, duration_ms: null };
  const facts = { id: "c", part: 0, started_at: "2026-01-01T00:00:00.000Z", span_count: 0, trace_count: 0, meta: {} };
  return {
    conversation: { ...unnamed, ...facts, source: "import", agents: [{ name: "desk", tools }], notices: [], messages },
    example: expected && { input: {}, expected, metadata: {} },
  };
}
