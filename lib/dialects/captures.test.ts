import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { stringifyJson } from "@/lib/json/exact";
import { packIdle } from "@/lib/spans/packer/job";
import { assembleAll, spansOf } from "@/lib/testing/assembly";
import { fixture, jsonFixture, singleSpans } from "@/lib/testing/captures";
import { useDatabase } from "@/lib/testing/database";
import { conversationsIn, sendRequest, settle } from "@/lib/testing/ingest";

useDatabase();

const expected = JSON.parse(fixture("expected.json").toString());
const names = Object.keys(expected.captures).filter((name) => /^(openinference-openai|vercel-ai-)/.test(name));
const plain = (value) => JSON.parse(stringifyJson(value));

describe.each(names)("%s", (name) => {
  const capture = expected.captures[name];
  const request = jsonFixture(`${name}.traces.json`);

  test("gives the scripted conversation", async () => {
    await sendRequest(name, request);
    await settle();
    const conversations = await conversationsIn(name);
    expect(conversations).toHaveLength(1);
    const conversation = plain(conversations[0]);

    expect(conversation).toMatchObject({
      session_id: capture.session_id,
      user_id: capture.user_id,
      input_tokens: capture.input_tokens,
      output_tokens: capture.output_tokens,
      cached_tokens: capture.cached_input_tokens,
      model_call_count: capture.model_call_count,
      span_count: capture.span_count,
      trace_count: capture.trace_count,
      tool_call_count: 4,
      error_count: 1,
      notices: [],
    });
    expect(conversation.models).toEqual([expect.stringContaining(capture.requested_model)]);
    expect(conversation.cost).toBeGreaterThan(0);

    const [system, ...messages] = conversation.messages;
    expect(system).toMatchObject({ role: "system", content: expected.scenario.system_prompt });
    const said = ({ role, content }) => ({ role, content });
    expect(messages.map(said)).toEqual(expected.messages.map(said));
    for (const [index, { tool_calls = [], model_calls = [] }] of expected.messages.entries()) {
      const { steps } = messages[index];
      expect(steps.filter((step) => step.tool_call).map(callOf)).toEqual(
        tool_calls.map((call) => ({
          id: call.id,
          name: call.name,
          arguments: call.arguments,
          result: call.result,
          error: call.error && expect.stringContaining(call.error),
        })),
      );
      expect(steps.filter((step) => step.usage).map((step) => [step.output_content, step.thinking])).toEqual(
        model_calls.map((call) => [call.text ?? undefined, (capture.present.reasoning && call.reasoning) || undefined]),
      );
      expect(steps).toHaveLength(tool_calls.length + Math.min(1, model_calls.length));
    }

    expect(conversation.agents).toHaveLength(1);
    expect(Object.values(conversation.agents[0].tools)).toMatchObject(expected.scenario.tools);
  });

  test("ends the same in any order, split or repetition of its spans, packed or not on the way", async () => {
    const spans = singleSpans(request);
    const deliveries = fc.tuple(
      fc.shuffledSubarray(spans, { minLength: spans.length }),
      fc.array(
        fc.record({ size: fc.integer({ min: 1, max: 5 }), again: fc.constantFrom(...spans), pack: fc.boolean() }),
        {
          minLength: spans.length,
          maxLength: spans.length,
        },
      ),
    );
    const project = `${name} shuffled`;
    const whole = plain(assembleAll(spansOf(request), project));
    const ids = new Set();
    await fc.assert(
      fc.asyncProperty(deliveries, async ([[...waiting], batches]) => {
        await db()
          .$executeRaw`TRUNCATE spans, span_digests, blobs, packs, traces, trace_links, unpacked, conversations CASCADE`;
        for (const { size, again, pack } of batches) {
          if (waiting.length === 0) break;
          await sendRequest(project, { resourceSpans: [...waiting.splice(0, size), again] });
          await settle();
          if (pack) await packIdle(0);
        }
        const [conversation, ...others] = await conversationsIn(project);
        expect(others).toEqual([]);
        expect(plain(conversation)).toMatchObject(whole);
        ids.add(conversation.id);
      }),
      { seed: 1, numRuns: 4, endOnFailure: true },
    );
    expect(ids.size).toBe(1);
  });
});

function callOf(step) {
  return { ...step.tool_call, result: step.tool_result, error: step.tool_error };
}
