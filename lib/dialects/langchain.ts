import { tryParseJson } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { resultOf } from "@/lib/messages/parts";
import { unwrapMessage } from "@/lib/messages/read";
import type { Dialect, ToolReading } from "./dialect";
import { openInference } from "./openinference";

/** LangChain and LangGraph, as OpenInference traces them. */
export const langChain: Dialect = {
  read(span) {
    const reading = span.scope.name.includes("langchain") ? openInference.read(span) : undefined;
    return reading?.kind === "tool" ? { ...reading, ...unwrapToolOutput(reading.output) } : reading;
  },

  // The graph writes its own position into every span's metadata, beside the app's.
  internalMeta: /^(ls_|lc_|langgraph_|checkpoint_|__pregel|versions$)/,
};

/** A tool's output may be the whole `ToolMessage` that LangChain made of it. */
export function unwrapToolOutput(output: string | undefined): Partial<ToolReading> & { error?: string } {
  const parsed = objectOf(output?.includes("tool_call_id") ? tryParseJson(output) : undefined);
  const message = unwrapMessage(objectOf(parsed.output ?? parsed));
  if (message.role !== "tool") return { output };
  const { id, text, failed } = resultOf(message);
  return { callId: id, output: text, error: failed ? text : undefined };
}
