import { randomUUID } from "node:crypto";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { NodeSDK } from "@opentelemetry/sdk-node";
import { createClient, defineExperiment } from "toolmark";
import { answer, type Chat } from "./agent";
import { SYSTEM_PROMPT } from "./prompt";
import { startScriptedModel } from "./scripted/server";
import { Shop } from "./shop";

const project = process.env.TOOLMARK_PROJECT || "support-agent";
const url = process.env.TOOLMARK_URL || "http://127.0.0.1:3000";

// Spans join their runs when they go to the experiment's project, which Toolmark takes from the service's name.
new NodeSDK({
  serviceName: project,
  traceExporter: new OTLPTraceExporter({ url: new URL("/v1/traces", url).href }),
  metricReaders: [],
  logRecordProcessors: [],
}).start();

const dataset = await createClient({ project }).datasets.save("Scripted questions", [
  { input: { question: "I'm looking for a tent under €400." }, expected: { tool: "product_search" } },
  { input: { question: "Where is parcel 767082039?" }, expected: { tool: "track_package" } },
  { input: { question: "Please use TRAIL15 on order 48001." }, expected: { tool: "apply_discount_code" } },
]);
const endpoint = await startScriptedModel();

export default defineExperiment({
  project,
  dataset: dataset.name,
  async task({ question }: { question: string }) {
    const messages: Chat["messages"] = [{ role: "system", content: SYSTEM_PROMPT }];
    const reply = await answer({ id: randomUUID(), userId: "eval", endpoint, shop: new Shop(), messages }, question);
    const calls = messages.flatMap((message) => (message.role === "assistant" && message.tool_calls) || []);
    return { reply, tools: calls.map((call) => call.function.name) };
  },
  evaluators: [
    { name: "right_tool", evaluate: ({ output, expected }) => output.tools[0] === expected.tool },
    { name: "words", direction: "lower", evaluate: ({ output }) => output.reply.split(/\s+/).length },
  ],
  thresholds: { right_tool: 0.9 },
});
