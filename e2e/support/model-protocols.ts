import { stringifyJson } from "@/lib/json/exact";

/** `arguments` that are a string are sent as they are, where the protocol can carry that. */
export type ModelReply = {
  text?: string;
  calls?: { name: string; arguments?: unknown }[];
  usage?: { input: number; output: number };
};

type Answer = Required<ModelReply> & { serial: number; model: string };

function chat({ serial, model, text, calls, usage }: Answer): object {
  const tool_calls = calls.map(({ name, arguments: given = {} }, index) => ({
    id: `call_${serial}_${index}`,
    type: "function",
    function: { name, arguments: typeof given === "string" ? given : stringifyJson(given) },
  }));
  const message = { role: "assistant", content: text || null, ...(calls.length > 0 && { tool_calls }) };
  return {
    id: `chatcmpl-${serial}`,
    model,
    choices: [{ index: 0, message, finish_reason: calls.length > 0 ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: usage.input, completion_tokens: usage.output, total_tokens: usage.input + usage.output },
  };
}

function anthropic({ serial, model, text, calls, usage }: Answer): object {
  const uses = calls.map(({ name, arguments: input = {} }, index) => ({
    type: "tool_use",
    id: `toolu_${serial}_${index}`,
    name,
    input,
  }));
  return {
    id: `msg_${serial}`,
    type: "message",
    role: "assistant",
    model,
    content: [...(text ? [{ type: "text", text }] : []), ...uses],
    stop_reason: calls.length > 0 ? "tool_use" : "end_turn",
    usage: { input_tokens: usage.input, output_tokens: usage.output },
  };
}

function gemini({ text, calls, usage }: Answer): object {
  const parts = [
    ...(text ? [{ text }] : []),
    ...calls.map(({ name, arguments: args }) => ({ functionCall: { name, args } })),
  ];
  return {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: usage.input, candidatesTokenCount: usage.output },
  };
}

/** The reply in the protocol that the path belongs to, or undefined for a path of none. */
export function protocolAt(path: string): ((answer: Answer) => object) | undefined {
  if (path.endsWith("/chat/completions")) return chat;
  if (path.endsWith("/messages")) return anthropic;
  return path.endsWith(":generateContent") ? gemini : undefined;
}

/** A list of models that reads as OpenAI's, Anthropic's and Google's. */
export function listingOf(names: string[]): object {
  return {
    data: names.map((id) => ({ id })),
    models: names.map((name) => ({ name: `models/${name}`, supportedGenerationMethods: ["generateContent"] })),
  };
}
