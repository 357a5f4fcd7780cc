import { randomUUID } from "node:crypto";
import { causeOf } from "@/lib/config/log";
import { type Json, restoreNumbers, tryParseJson } from "@/lib/json/exact";
import { countOf, objectOf } from "@/lib/json/fields";
import type { ChatRequest, Completion } from "./chat";
import { costOn } from "./cost";
import { Failure, quotable } from "./failure";
import { send } from "./http";
import { PROVIDERS } from "./providers";
import { sdkOptions } from "./request";
import type { Endpoint } from "./schema";
import { generate, type SdkResult } from "./sdk";

/** Some servers write the arguments of a call that has none as no text at all. */
function argumentsOf(text: string): Json {
  return text.trim() === "" ? {} : (tryParseJson(text) ?? text);
}

function replyOf(result: SdkResult, exact: Json[] | undefined): Omit<Completion, "cost" | "duration_ms"> {
  const { content, finishReason, usage } = result;
  const joined = (type: "text" | "reasoning"): string =>
    content.map((part) => (part.type === type ? part.text : "")).join("");
  const calls = content.filter((part) => part.type === "tool-call");
  return {
    text: joined("text"),
    thinking: joined("reasoning") || undefined,
    tool_calls: calls.map(({ toolCallId, toolName, input }, index) => ({
      id: toolCallId || randomUUID(),
      name: toolName,
      arguments: exact?.[index] ?? argumentsOf(input),
    })),
    finish_reason: finishReason.unified.replace("-", "_"),
    usage: {
      input_tokens: countOf(usage.inputTokens.total),
      output_tokens: countOf(usage.outputTokens.total),
      cached_tokens: countOf(usage.inputTokens.cacheRead) || undefined,
      cache_write_tokens: countOf(usage.inputTokens.cacheWrite) || undefined,
      reasoning_tokens: countOf(usage.outputTokens.reasoning) || undefined,
    },
  };
}

/** One try, which throws only a `Failure`. */
export async function attempt(
  endpoint: Endpoint,
  id: string,
  request: ChatRequest,
  signal: AbortSignal,
): Promise<Completion> {
  const { connection, apiKey } = endpoint;
  const provider = PROVIDERS[connection.provider];
  let answer: string | undefined;
  let failure: Failure | undefined;
  let duration_ms = 0;
  const fetch: typeof globalThis.fetch = async (url, init) => {
    const sent = { url: String(url), headers: init?.headers as Record<string, string> };
    const started = performance.now();
    answer = await send(endpoint, { ...sent, body: restoreNumbers(String(init?.body)) }, signal).catch((error) => {
      failure = error;
      throw error;
    });
    duration_ms = Math.round(performance.now() - started);
    return new Response(answer);
  };
  try {
    const result = await generate(endpoint, id, sdkOptions(request), fetch);
    // Every field of a Gemini reply is optional, so any JSON object would pass for one.
    if (result.content.length === 0 && !result.finishReason.raw) throw new Error("no answer");
    const reply = replyOf(result, provider.argumentsIn?.(objectOf(tryParseJson(answer ?? ""))));
    return { ...reply, cost: costOn(connection, id, reply.usage), duration_ms };
  } catch (error) {
    if (failure) throw failure;
    if (answer === undefined) throw new Failure(`It cannot be sent: ${quotable(causeOf(error), apiKey)}`, "none");
    throw new Failure(`The reply is not a model's answer: ${quotable(answer, apiKey) || "it is empty"}`, "retry");
  }
}
