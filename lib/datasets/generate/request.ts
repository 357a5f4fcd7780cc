import { stringifyJson } from "@/lib/json/exact";
import type { ChatRequest } from "@/lib/models/chat";
import { cut } from "@/lib/text/clean";
import type { GenerationInput } from "./schema";

/** Longer lists make a model repeat itself. */
const AT_ONCE = 25;
/** They have to fit the context of a small model, beside the tools. */
const SHOWN = 30;

/** The tools are described and not offered, or the model would call them. */
export function requestFor(
  { model, instructions, tools }: GenerationInput,
  wanted: number,
  known: string[],
): ChatRequest {
  const count = Math.min(wanted, AT_ONCE);
  const described = tools.map(
    ({ name, description = "", parameters }) =>
      `- ${name}: ${description}${parameters ? ` Parameters: ${stringifyJson(parameters)}` : ""}`,
  );
  const shown = known.slice(-SHOWN).map((question) => `- ${cut(question, 160).replace(/\s+/g, " ")}`);
  const parts = [
    tools.length > 0 && `The assistant has these tools, which its users know nothing about:\n${described.join("\n")}`,
    instructions.trim(),
    shown.length > 0 && `These have been written already. Write different ones:\n${shown.join("\n")}`,
    `Write ${count} different questions or requests that a user might send to this assistant, each in the user's own ` +
      "words. Reply with a numbered list, one on each line. Do not answer them, and add no headings.",
  ];
  return {
    model,
    messages: [
      { role: "system", content: "You write test questions for an AI assistant." },
      { role: "user", content: parts.filter(Boolean).join("\n\n") },
    ],
    tools: [],
    // A small model may otherwise go on until the timeout.
    settings: { max_tokens: 4096 },
  };
}
