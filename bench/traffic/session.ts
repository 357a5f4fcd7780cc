import { random, times } from "@/lib/stats/random";
import { type Agent, toolResult } from "./agents";
import { type Call, type Message, modelAttributes } from "./model-call";
import { writer } from "./prose";
import type { Attributes, Span } from "./protobuf";

export type SessionOptions = { seed: number; index: number; agents: Agent[]; startMs: number; turns?: number };

/**
 * One session's spans, in order of end time. It has 2 to 8 turns unless told. A turn is one trace: an AGENT root,
 * 1 to 4 LLM spans and the TOOL spans between them, with OpenInference attributes.
 */
export function* session({ seed, index, agents, startMs, turns }: SessionOptions): Generator<Span, void> {
  const r = random(seed, index + 2);
  const prose = writer(r);
  const agent = r.pick(agents);
  const context = { "session.id": `session-${r.hex(16)}`, "user.id": `user-${r.skewed(1, 5000)}` };
  // Half of the sessions personalise the system prompt, which defeats whole-string de-duplication.
  const personal = r.chance(0.5) ? `\n\nYou are talking to ${context["user.id"]}. ${prose(60)}` : "";
  const history: Message[] = [{ role: "system", content: agent.prompt + personal }];
  let now = startMs;
  const pass = (ms: number): number => {
    now += ms;
    return now;
  };

  for (let turnsLeft = turns ?? r.int(2, 8); turnsLeft > 0; turnsLeft--) {
    const [traceId, rootId, turnStart] = [r.hex(32), r.hex(16), now];
    const span = (kind: string, name: string, start: number, attributes: Attributes, error?: string): Span => ({
      traceId,
      spanId: kind === "AGENT" ? rootId : r.hex(16),
      parentSpanId: kind === "AGENT" ? undefined : rootId,
      name,
      start,
      end: now,
      attributes: { "openinference.span.kind": kind, ...context, ...attributes },
      error,
    });
    const question = prose(r.skewed(20, 400));
    history.push({ role: "user", content: question });

    for (let steps = r.int(1, 4); steps > 0; steps--) {
      const tools = steps === 1 ? [] : times(r.chance(0.75) ? 1 : r.int(2, 3), () => r.pick(agent.tools).function);
      const uses = tools.map(({ name, description }) => {
        const id = `call_${r.token(24)}`;
        const input = JSON.stringify({ query: prose(10), limit: r.int(1, 20) });
        return { description, call: { id, type: "function", function: { name, arguments: input } } satisfies Call };
      });
      const reply: Message = uses.length
        ? { role: "assistant", content: null, tool_calls: uses.map(({ call }) => call) }
        : { role: "assistant", content: prose(r.skewed(120, 1600)) };
      const modelStart = pass(r.int(1, 5));
      pass(r.skewed(600, 7000));
      yield span("LLM", "ChatCompletion", modelStart, modelAttributes(r, agent, history, reply, now));
      history.push(reply);

      for (const { description, call } of uses) {
        const error = r.chance(0.04) ? `Upstream timed out (request ${r.hex(8)})` : undefined;
        const content = error ?? toolResult(r, prose);
        const toolStart = pass(r.int(1, 5));
        pass(r.skewed(20, 2000));
        const attributes = {
          "tool.name": call.function.name,
          "tool.description": description,
          "tool_call.id": call.id,
          "input.mime_type": "application/json",
          "input.value": call.function.arguments,
          "output.value": content,
        };
        yield span("TOOL", call.function.name, toolStart, attributes, error);
        history.push({ role: "tool", tool_call_id: call.id, content });
      }
    }
    pass(r.int(1, 5));
    const answer = history.at(-1)?.content ?? "";
    yield span("AGENT", agent.name, turnStart, {
      "agent.name": agent.name,
      "input.value": question,
      "output.value": answer,
    });
    // The user reads and types.
    pass(r.skewed(4000, 60_000));
  }
}
