import { expect, test } from "vitest";
import { summarise } from "@/lib/conversations/summarise";
import { assembleAll, conversationOf, spansOf, transcript } from "@/lib/testing/assembly";
import { jsonFixture } from "@/lib/testing/captures";
import { span } from "@/lib/testing/spans";
import { digestSpan } from "./digest";

const spans = spansOf(jsonFixture("mlflow.traces.json"));
const encoded = (id, values) => {
  const pairs = Object.entries(values).map(([key, value]) => [key, JSON.stringify(value)]);
  return span({ trace: "t", id, attributes: Object.fromEntries(pairs) });
};

test("a recorded, streamed run gives its scripted conversation", () => {
  const conversation = assembleAll(spans);
  expect(transcript(conversation).slice(1)).toEqual([
    "user: Hej! Where are FB-101 and FB-102? I need them in Malmö 🚲",
    '  Let me look both up. lookup_order({"order_id":"FB-101"}) -> {"order_id":"FB-101","status":"shipped"}',
    '  lookup_order({"order_id":"FB-102"}) -> {"order_id":"FB-102","status":"delayed"}',
    "  FB-101 has shipped, but FB-102 is delayed.",
    "user: Please cancel the late one.",
    '  cancel_order({"order_id":"FB-102"}) !! RuntimeError: The warehouse did not answer',
    "  That did not work. Ask me again in a moment.",
  ]);
  expect(summarise(conversation)).toMatchObject({ input_tokens: 662, output_tokens: 62, models: ["gpt-4.1-mini"] });
  expect(conversation).toMatchObject({
    agents: [{ name: "support", tools: { cancel_order: { description: "Cancel an order." } } }],
    notices: [],
  });
});

test("the session and the user are read from a trace's tags", () => {
  const roots = spans.filter(({ parentId }) => parentId === undefined).map((root) => digestSpan(root));
  expect(roots).toMatchObject(Array(2).fill({ sessionId: "streamed", userId: "customer-7" }));
});

test("a span made by hand is read from MLflow's own keys, without their quotes", () => {
  const call = encoded("call", {
    "mlflow.spanType": "LLM",
    "mlflow.spanInputs": "Hi",
    "mlflow.spanOutputs": "Hello",
    "mlflow.llm.model": "gpt-4o",
    "mlflow.chat.tokenUsage": { input_tokens: 9, output_tokens: 2, cache_read_input_tokens: 4 },
    "user.id": "ann",
  });
  const conversation = conversationOf([call]);
  expect(transcript(conversation)).toEqual(["user: Hi", "  Hello"]);
  expect(conversation.user_id).toBe("ann");
  expect(summarise(conversation)).toMatchObject({ models: ["gpt-4o"], input_tokens: 9, cached_tokens: 4 });
});

test("an agent whose model is not traced is asked what its `message` argument holds", () => {
  const agent = { "mlflow.spanType": "AGENT", "mlflow.spanInputs": { message: "Hi" }, "mlflow.spanOutputs": "Hello" };
  expect(transcript(conversationOf([encoded("agent", agent)]))).toEqual(["user: Hi", "  Hello"]);
});
