import { tryParseJson } from "@/lib/json/exact";
import { objectOf, stringOf } from "@/lib/json/fields";
import type { Dialect } from "./dialect";
import { openInference } from "./openinference";

/** The OpenAI Agents SDK, as OpenInference traces it. */
export const openAiAgents: Dialect = {
  read(span) {
    const reading = /openai.agents/.test(span.scope.name) ? openInference.read(span) : undefined;
    if (reading?.kind === "model") {
      return { ...reading, captureHint: "Leave `trace_include_sensitive_data` on in the run's configuration" };
    }
    if (reading?.kind !== "tool") return reading;
    // The model's own call records a handoff. This span only marks the change of agent.
    if (/^handoff\b/.test(span.name)) return { kind: "chain" };
    return { ...reading, error: span.failed ? ownError(span.statusMessage) : undefined };
  },
};

/** The status is a fixed phrase, followed by JSON or a Python dictionary that holds the tool's own error. */
function ownError(status: string): string | undefined {
  const details = status.slice(status.indexOf("{"));
  const printed = /^\{'tool_name': '[^']*', 'error': (['"])(.*)\1\}$/s.exec(details);
  return printed?.[2] ?? stringOf(objectOf(tryParseJson(details)).error);
}
