import { expect, test } from "vitest";
import { useServer } from "../support/client";
import { callsIn, corpusFile } from "./corpus";

const api = useServer();

async function imported(name) {
  const result = await api.upload(name, corpusFile(`public/${name}.json`));
  return { result, conversations: await api.conversations(name) };
}

// The file, its spans, its model calls, and the tools that it calls.
test.each([
  ["agent-prism/rag_earnings_agent", 18, 1, []],
  ["agent-prism/smol_deep_research_agent", 8, 6, ["web_search", "final_answer"]],
  ["agentevals/tempo_export_with_batches", 86, 2, ["helm_list_releases"]],
  ["strands-evals/adk_live_spans", 7, 2, ["calculator"]],
  ["strands-evals/claude_live_spans", 10, 1, ["Agent", "Bash", "Agent", "Bash", "Agent", "Bash"]],
  [
    "strands-evals/openai_agents_genai_live_spans",
    17,
    8,
    ["ask_research_specialist", "lookup_stock_price", "ask_math_specialist", "multiply_numbers", "multiply_numbers"],
  ],
  [
    "strands-evals/openai_agents_openinference_live_spans",
    19,
    5,
    ["ask_math_specialist", "multiply_numbers", "divide_numbers", "divide_numbers"],
  ],
  ["strands-evals/pydantic_ai_live_spans", 4, 2, ["get_weather"]],
  ["strands-evals/smolagents_live_spans", 7, 2, ["web_search", "final_answer"]],
])("%s is one conversation, with a request, its calls and a reply", async (name, spans, modelCalls, tools) => {
  const { result, conversations } = await imported(name);
  expect(result).toMatchObject({ imported: spans, unit: "span", conversations: 1, notes: [] });
  expect(conversations).toMatchObject([{ opening: expect.any(String), model_call_count: modelCalls, notices: [] }]);
  const [conversation] = conversations;
  expect(conversation.input_tokens).toBeGreaterThan(0);
  expect(conversation.messages.at(-1)).toMatchObject({ role: "assistant", content: expect.stringMatching(/\w/) });
  const calls = callsIn(conversation);
  expect(calls.map((step) => step.tool_call.name)).toEqual(tools);
  expect((await imported(name)).result).toMatchObject({ imported: 0, duplicates: spans });
});

test("a trace that was recorded without content says so", async () => {
  const { conversations } = await imported("strands-evals/autogen_live_spans");
  expect(conversations).toMatchObject([
    { tool_calls: [{ name: "calculate" }], notices: [{ code: "content_missing" }] },
  ]);
});

test("OpenTelemetry's example trace is a trace, and no conversation", async () => {
  const name = "opentelemetry-proto/trace";
  const { result, conversations } = await imported(name);
  expect(result).toMatchObject({ imported: 1, notes: [expect.stringContaining("under Traces")] });
  expect(conversations).toEqual([]);
  const [span] = JSON.parse(corpusFile(`public/${name}.json`).toString()).resourceSpans[0].scopeSpans[0].spans;
  const { data } = await api.get(name, `/traces/${span.traceId.toLowerCase()}/spans`);
  expect(data).toMatchObject([{ name: span.name }]);
});

test.each([
  ["logs", "not GenAI events"],
  ["events", "not GenAI events"],
  ["metrics", "Metrics were left out"],
])("OpenTelemetry's example %s are read, and what is not kept is named", async (name, note) => {
  const result = await api.upload(name, corpusFile(`public/opentelemetry-proto/${name}.json`));
  expect(result).toMatchObject({ imported: 0, notes: [expect.stringContaining(note)] });
});
