import { expect, test } from "vitest";
import { summarise } from "@/lib/conversations/summarise";
import { assembleAll, conversationOf, spansOf, transcript } from "@/lib/testing/assembly";
import { jsonFixture } from "@/lib/testing/captures";
import { span } from "@/lib/testing/spans";
import { digestSpan } from "./digest";

test("a recorded, streamed run gives its scripted conversation, without the agent's total counted again", () => {
  const spans = spansOf(jsonFixture("pydantic-ai.traces.json"));
  const conversation = assembleAll(spans);
  expect(transcript(conversation)).toEqual([
    "system: You are the support agent of Fernway Bikes, a made-up shop. Keep your answers short.",
    "user: Hej! Where are FB-101 and FB-102? I need them in Malmö 🚲",
    '  Let me look both up. lookup_order({"order_id":"FB-101"}) -> {"order_id":"FB-101","status":"shipped"}',
    '  lookup_order({"order_id":"FB-102"}) -> {"order_id":"FB-102","status":"delayed"}',
    "  FB-101 has shipped, but FB-102 is delayed.",
    "user: Please cancel the late one.",
    '  cancel_order({"order_id":"FB-102"}) !! The warehouse did not answer',
    "  That did not work. Ask me again in a moment.",
  ]);
  expect(summarise(conversation)).toMatchObject({ input_tokens: 662, output_tokens: 62, models: ["gpt-4.1-mini"] });
  expect(conversation).toMatchObject({
    user_id: "customer-7",
    agents: [{ name: "support", tools: { cancel_order: { description: "Cancel an order." } } }],
    notices: [],
  });
  expect(new Set(spans.flatMap((one) => digestSpan(one).sessionId ?? []))).toEqual(new Set(["streamed"]));
});

test("the older format keeps messages in `events`, and a tool's values under names of its own", () => {
  const call = { id: "a", type: "function", function: { name: "find", arguments: '{"q":1}' } };
  const events = [
    { "event.name": "gen_ai.user.message", role: "user", content: "Where is it?" },
    { "event.name": "gen_ai.choice", index: 0, message: { role: "assistant", tool_calls: [call] } },
  ];
  const model = { "gen_ai.operation.name": "chat", events: JSON.stringify(events) };
  const tool = { "gen_ai.tool.name": "find", tool_arguments: '{"q":1}', tool_response: "Oslo" };
  const spans = [
    span({ trace: "t", id: "chat", attributes: model }),
    span({ trace: "t", id: "running tool", at: 600, attributes: tool }),
  ];
  expect(transcript(conversationOf(spans, { scope: "pydantic-ai" }))).toEqual([
    "user: Where is it?",
    '  find({"q":1}) -> "Oslo"',
  ]);
});
