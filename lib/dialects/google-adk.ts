import { objectOf } from "@/lib/json/fields";
import { geminiResult } from "@/lib/messages/parts";
import { readRequest, readResponse } from "@/lib/messages/payloads";
import type { Turn } from "@/lib/messages/turn";
import { completeUsage, readUsage } from "@/lib/messages/usage";
import type { Span } from "@/lib/otlp/span";
import type { Dialect, Reading } from "./dialect";
import { genAi, genAiModel, genAiTool } from "./genai";

const OWN = "gcp.vertex.agent";
const RETOLD = /^For context:(\n\n\[\w+\] | below is a transcript of what another agent did)/;

/** Google's Agent Development Kit, whose spans are told apart by name. Newer Python releases write GenAI content. */
export const googleAdk: Dialect = {
  read(span) {
    if (span.scope.name !== OWN && !span.attributes.has(`${OWN}.llm_request`)) return undefined;
    if (span.name === "call_llm") return readModel(span);
    // This one sums up parallel calls, each of which has a span of its own.
    if (span.name.startsWith("execute_tool (merged")) return { kind: "chain" };
    if (span.name.startsWith("execute_tool ")) return readTool(span);
    const reading = genAi.read(span);
    return reading?.kind === "model" ? { ...reading, history: ownTurns(reading.history) } : reading;
  },

  labels: ({ attributes }) => ({ sessionId: attributes.label(`${OWN}.session_id`) }),
};

/** An agent is told what the others did in messages that pose as the user's. */
function ownTurns(history: Turn[]): Turn[] {
  return history.filter((turn) => turn.role !== "user" || !RETOLD.test(turn.text));
}

function readModel(span: Span): Reading {
  const described = genAiModel(span);
  const response = span.attributes.json(`${OWN}.llm_response`);
  const { usageMetadata, usage_metadata } = objectOf(response);
  const { history, tools } = readRequest(span.attributes.json(`${OWN}.llm_request`)) ?? described;
  return {
    ...described,
    history: ownTurns(history),
    tools,
    // `gen_ai.system` names the framework, and the token attributes leave out thinking and the cache.
    provider: undefined,
    usage: completeUsage(readUsage(usageMetadata ?? usage_metadata), described.usage),
    reply: readResponse(response)?.reply ?? described.reply,
    captureHint: "Leave `ADK_CAPTURE_MESSAGE_CONTENT_IN_SPANS` on",
  };
}

/** The span of a tool that threw has no attributes at all. The next request has its error. */
function readTool(span: Span): Reading {
  const response = span.attributes.json(`${OWN}.tool_response`, "gen_ai.tool.call.result");
  const { text, failed } = geminiResult(response);
  return {
    ...genAiTool(span),
    input: span.attributes.text(`${OWN}.tool_call_args`, "gen_ai.tool.call.arguments"),
    output: text,
    error: failed ? text : undefined,
  };
}
