import { tryParseJson } from "@/lib/json/exact";
import { stringOf } from "@/lib/json/fields";
import { readRequest, readResponse } from "@/lib/messages/payloads";
import { textReply } from "@/lib/messages/read";
import type { ModelReading } from "./dialect";

/** A model call whose input and output are whatever the app passed: a provider's payloads, messages or bare text. */
export function readExchange(input: string | undefined, output: string | undefined): ModelReading {
  const [asked, answered] = [input, output].map((text) => tryParseJson(text ?? ""));
  const request = readRequest(asked);
  const response = readResponse(answered);
  const history = request?.history ?? (input ? [{ role: "user" as const, text: stringOf(asked) ?? input }] : []);
  const instructions = history[0]?.role === "system" ? [] : (response?.echoed?.history ?? []);
  return {
    kind: "model",
    model: response?.model,
    usage: response?.usage,
    history: [...instructions, ...history],
    reply: response ? response.reply : answered === null ? undefined : textReply(stringOf(answered) ?? output),
    tools: request?.tools.length ? request.tools : (response?.echoed?.tools ?? []),
  };
}
