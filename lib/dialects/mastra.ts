import { listOf, objectOf } from "@/lib/json/fields";
import { readReply } from "@/lib/messages/read";
import type { Turn } from "@/lib/messages/turn";
import type { Dialect } from "./dialect";
import { genAi, genAiWrapper } from "./genai";
import { labelsFromMetadata } from "./labels";

export const mastra: Dialect = {
  read(span) {
    const { attributes } = span;
    const type = attributes.text("mastra.span.type");
    if (type === undefined) return undefined;
    if (type === "agent_run") {
      const [input, output] = ["input", "output"].map((side) => attributes.text(`mastra.agent_run.${side}`));
      return { ...genAiWrapper(attributes, "agent"), input, output };
    }
    if (type === "model_step") {
      // A model span has no output of its own: the step around it has.
      const { text = null, reasoningText = null, toolCalls } = objectOf(attributes.json("mastra.model_step.output"));
      const message = { role: "assistant", content: text, reasoning: reasoningText, tool_calls: listOf(toolCalls) };
      return { kind: "chain", replyOfChild: readReply([message]) };
    }
    const reading = genAi.read(span);
    return reading?.kind === "model" ? { ...reading, history: reading.history.flatMap(withoutPlaceholders) } : reading;
  },

  labels: ({ attributes }) => labelsFromMetadata(attributes.under("mastra.metadata.")),

  internalMeta: /^runId$/,
};

/** Histories have `[tool: name]` for a call and `[tool-result: name]` for its result. Neither is content. */
function withoutPlaceholders(turn: Turn): Turn[] {
  if (turn.role === "assistant" && /\[tool: [^\]]+\]$/.test(turn.text.slice(-300))) return [{ ...turn, text: "" }];
  const names = turn.role === "tool" ? [...(turn.text ?? "").matchAll(/\[tool-result: ([^\]]+)\]/gy)] : [];
  return names.length > 0 ? names.map(([, name]) => ({ role: "tool", name })) : [turn];
}
