import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { stringifyJson } from "@/lib/json/exact";
import { ingestLogs } from "@/lib/otlp/ingest-logs";
import { packIdle } from "@/lib/spans/packer/job";
import { assembleAll, spansOf } from "@/lib/testing/assembly";
import { fixture, jsonFixture, singleSpans } from "@/lib/testing/captures";
import { useDatabase } from "@/lib/testing/database";
import { conversationsIn, sendRequest, settle } from "@/lib/testing/ingest";

useDatabase();

const plain = (value) => JSON.parse(stringifyJson(value));
const cases = ["", "long/"].flatMap((folder) => {
  const expected = JSON.parse(fixture(`${folder}expected.json`).toString());
  return Object.entries(expected.captures).map(([name, capture]) => [folder + name, capture, expected]);
});

/** Where a capture holds more than its token attributes say, in the provider's own payloads. */
const RECOVERED = {
  "google-adk": { output_tokens: 201 },
  // The two calls whose counts are left only in `output.value`: 700 + 20, and the 675 of one that kept its output count.
  "long/openinference-openai": { input_tokens: 8450, output_tokens: 340, cached_tokens: 0 },
};

describe.each(cases)("%s", (name, capture, { scenario, messages: script }) => {
  const request = jsonFixture(`${name}.traces.json`);
  const logs = capture.log_record_count > 0 ? fixture(`${name}.logs.json`) : undefined;
  const sendLogs = async (project) => logs && ingestLogs({ body: logs, encoding: "json", project });
  const { present } = capture;
  const long = name.startsWith("long/");

  test("gives the scripted conversation, less what it lacks", async () => {
    await sendRequest(name, request);
    await settle();
    await sendLogs(name);
    await settle();
    const conversations = await conversationsIn(name);
    expect(conversations).toHaveLength(1);
    const conversation = plain(conversations[0]);
    const calls = script.flatMap((message) => message.tool_calls ?? []);

    expect(conversation).toMatchObject({
      session_id: capture.session_id,
      user_id: capture.user_id,
      input_tokens: capture.input_tokens,
      output_tokens: capture.output_tokens,
      cached_tokens: capture.cached_input_tokens,
      model_call_count: capture.model_call_count,
      span_count: capture.span_count,
      trace_count: capture.trace_count,
      tool_call_count: calls.length,
      error_count: calls.filter((call) => call.error).length,
      ...RECOVERED[name],
    });
    expect(conversation.notices.map((notice) => notice.code)).toEqual(long ? ["attribute_limit", "usage_missing"] : []);
    expect(conversation.models).toContainEqual(expect.stringContaining(capture.requested_model));
    expect(long ? conversation.known_cost : conversation.cost).toBeGreaterThan(0);

    const [system, ...messages] = conversation.messages;
    expect(system).toMatchObject({ role: "system", content: expect.stringContaining(scenario.system_prompt) });
    const said = ({ role, content }) => ({ role, content });
    const lastReplyLost = !present.assistant_text;
    expect(messages.map(said)).toEqual(
      script.map(said).with(-1, { role: "assistant", content: lastReplyLost ? null : script.at(-1).content }),
    );
    for (const [index, { tool_calls = [], model_calls = [] }] of script.entries()) {
      const { steps } = messages[index];
      expect(steps.filter((step) => step.tool_call).map(callOf)).toEqual(
        tool_calls.map((call) => ({
          id: present.tool_call_ids ? call.id : undefined,
          name: call.name,
          arguments: call.arguments,
          result: call.result,
          error: call.error && expect.stringContaining(present.tool_errors ? call.error : ""),
        })),
      );
      const lost = (call) => lastReplyLost && call === script.at(-1).model_calls.at(-1);
      expect(steps.filter((step) => step.usage).map((step) => [step.output_content, step.thinking])).toEqual(
        model_calls.map((call) => [
          (!lost(call) && call.text) || undefined,
          (present.reasoning && call.reasoning) || undefined,
        ]),
      );
      expect(steps).toHaveLength(tool_calls.length + Math.min(1, model_calls.length));
    }

    expect(conversation.agents).toHaveLength(1);
    for (const { name: tool, description, parameters } of present.tool_definitions ? scenario.tools : []) {
      expect(conversation.agents[0].tools[tool]).toMatchObject({
        description,
        parameters: { required: parameters.required },
      });
    }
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
    const state = async () => plain(await conversationsIn(project)).map(({ updated_at: _, ...rest }) => rest);
    await sendLogs(project);
    await sendRequest(project, request);
    await settle();
    const atOnce = await state();
    if (!logs) expect(atOnce).toMatchObject([plain(assembleAll(spansOf(request), project))]);
    await fc.assert(
      fc.asyncProperty(deliveries, async ([[...waiting], batches]) => {
        await db()
          .$executeRaw`TRUNCATE spans, logs, span_digests, blobs, packs, traces, trace_links, unpacked, conversations CASCADE`;
        for (const { size, again, pack } of batches) {
          if (waiting.length === 0) break;
          await sendRequest(project, { resourceSpans: [...waiting.splice(0, size), again] });
          await settle();
          if (pack) await packIdle(0);
        }
        await sendLogs(project);
        await settle();
        expect(await state()).toEqual(atOnce);
      }),
      { seed: 1, numRuns: long ? 1 : 3, endOnFailure: true },
    );
  });
});

function callOf(step) {
  return { ...step.tool_call, result: step.tool_result, error: step.tool_error };
}
