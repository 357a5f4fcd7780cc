import fc from "fast-check";
import { expect, test } from "vitest";
import { allSteps } from "@/lib/conversations/content";
import { summarise } from "@/lib/conversations/summarise";
import { conversationOf } from "@/lib/testing/assembly";
import { agentSpan, modelSpan, say, span, toolSpan } from "@/lib/testing/spans";

// Few distinct values, so that histories collide, fork and repeat far more than real ones do.
const text = fc.constantFrom("", "yes", "A sentence that is long enough to be quoted by another call.", '{"a":1}');
const callId = fc.constantFrom("", "c1", "c2");
const toolName = fc.constantFrom("f", "g");
const reply = fc.oneof(
  text.map(say.reply),
  fc.array(fc.tuple(callId, toolName, text), { minLength: 1, maxLength: 2 }).map((calls) => say.calls(...calls)),
);
const message = fc.oneof(
  text.map(say.user),
  reply,
  fc.tuple(callId, text).map(([id, content]) => say.result(id, content)),
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const sketch = fc.record({
  kind: fc.constantFrom("model", "model", "model", "tool", "agent", "other"),
  trace: fc.constantFrom("a", "b"),
  parent: fc.option(fc.nat(9).map(String), { nil: undefined, freq: 2 }),
  at: fc.nat(6).map((n) => n * 1500),
  ms: fc.constantFrom(-5, 0, 1000),
  error: fc.constantFrom(undefined, undefined, undefined, "Boom"),
  name: toolName,
  input: maybe(text),
  output: maybe(text),
  system: maybe(fc.constantFrom("Help.", "Classify.")),
  continues: maybe(fc.nat()),
  added: fc.array(message, { maxLength: 3 }),
  reply: maybe(reply),
  tools: maybe(fc.constant(["f"])),
});

function spansFrom(sketches) {
  const histories = [[]];
  return sketches.map(({ kind, system, continues, added, ...rest }, index) => {
    const own = { ...rest, id: String(index) };
    if (kind !== "model") return { tool: toolSpan, agent: agentSpan, other: span }[kind](own);
    const history = [...histories[(continues ?? 0) % histories.length], ...added];
    histories.push(own.reply ? [...history, own.reply] : history);
    return modelSpan({ ...own, history: system ? [say.system(system), ...history] : history });
  });
}

test("any spans assemble, the same in any order, with distinct ids", () => {
  fc.assert(
    fc.property(fc.array(sketch, { minLength: 1, maxLength: 10 }), (sketches) => {
      const spans = spansFrom(sketches);
      const conversation = conversationOf(spans);
      expect(conversationOf(spans.toReversed())).toEqual(conversation);
      const ids = conversation.messages.flatMap(({ id, steps }) => [id, ...allSteps(steps).map((step) => step.id)]);
      expect(new Set(ids).size).toBe(ids.length);
    }),
    { seed: 8, numRuns: 1500 },
  );
});

test("every model call is counted once and every tool span is shown once", () => {
  fc.assert(
    fc.property(fc.array(sketch, { minLength: 1, maxLength: 10 }), (loose) => {
      // Nested model spans and nested spans of one tool stand for a single call, so these have agents for parents.
      const sketches = loose.map((one) => ({
        ...one,
        parent: loose[one.parent]?.kind === "agent" && one.kind !== "agent" ? one.parent : undefined,
      }));
      const conversation = conversationOf(spansFrom(sketches));
      const models = sketches.filter(({ kind }) => kind === "model");
      const { model_call_count, input_tokens } = summarise(conversation);
      expect([model_call_count, input_tokens ?? 0]).toEqual([
        models.length,
        models.filter(({ error }) => !error).length * 100,
      ]);
      const shown = conversation.messages.flatMap(({ steps }) =>
        allSteps(steps).flatMap((step) => step.tool_span ?? []),
      );
      expect(shown).toHaveLength(sketches.filter(({ kind }) => kind === "tool").length);
    }),
    { seed: 9, numRuns: 1500 },
  );
});

test("sub-agents nested thousands deep stay within the stack", () => {
  const chain = Array.from({ length: 3000 }, (_, i) =>
    toolSpan({ trace: "t", id: `${i}`, parent: `${i - 1}`, name: i % 2 ? "f" : "g", at: i }),
  );
  expect(summarise(conversationOf(chain)).tool_call_count).toBe(3000);
});
