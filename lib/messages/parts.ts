import type { Attachment } from "@/lib/conversations/schema";
import { isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { listOf, objectOf, stringOf, textOf } from "@/lib/json/fields";
import { readAttachment } from "./attachments";
import { readResult } from "./results";
import type { Call, Result } from "./turn";

/** What a message is made of. Every provider has these five under its own names. */
export type Part =
  { text: string } | { thinking: string } | { call: Call } | { result: Result } | { attachment: Attachment };

export function readParts(content: Json | undefined): Part[] {
  if (content === undefined || content === null) return [];
  if (!Array.isArray(content)) return readPart(content) ?? [{ text: textOf(content) ?? "" }];
  return content.flatMap((item) => readPart(item) ?? [{ text: textOf(item) ?? "" }]);
}

/** Undefined for a part of no known shape, which callers keep as text. */
export function readPart(part: Json): Part[] | undefined {
  if (typeof part === "string") return [{ text: part }];
  if (!isJsonObject(part)) return undefined;
  const type = stringOf(part.type)?.replace(/[-_]/g, "").toLowerCase();
  return type === undefined ? untypedPart(part) : typedPart(type, part);
}

function typedPart(type: string, part: JsonObject): Part[] | undefined {
  switch (type) {
    case "text":
    case "inputtext":
    case "outputtext":
    case "refusal":
      return [{ text: textOf(part.text ?? part.content ?? part.refusal) ?? "" }];
    case "thinking":
    case "reasoning":
    case "redactedthinking":
      return [{ thinking: thinkingOf(part) }];
    case "toolcall":
    case "tooluse":
    case "function":
    case "functioncall":
    case "customtoolcall":
    case "servertooluse":
    case "servertoolcall":
    case "mcptooluse":
      return [{ call: readCall(part) }];
    case "stepstart":
    case "itemreference":
    case "mcplisttools":
      return [];
  }
  if (/(toolresult|call(response|output|result))$/.test(type)) return [{ result: resultOf(part) }];
  if (type.endsWith("call")) return [{ call: hostedCall(part) }];
  const attachment = readAttachment(type, part);
  return attachment && [{ attachment }];
}

/** Gemini and Bedrock name a part by its one key. */
function untypedPart(part: JsonObject): Part[] | undefined {
  const call = part.functionCall ?? part.function_call ?? part.toolUse;
  if (isJsonObject(call)) return [{ call: readCall(call) }];
  const response = part.functionResponse ?? part.function_response;
  if (isJsonObject(response)) return [{ result: { ...resultOf(response), ...geminiResult(response.response) } }];
  if (isJsonObject(part.toolResult)) return [{ result: resultOf(part.toolResult) }];
  if (typeof part.text === "string") return [part.thought === true ? { thinking: part.text } : { text: part.text }];
  if (isJsonObject(part.reasoningContent)) {
    return [{ thinking: stringOf(objectOf(part.reasoningContent.reasoningText).text) ?? "" }];
  }
  const media = part.inlineData ?? part.inline_data ?? part.fileData ?? part.file_data;
  const attachment = isJsonObject(media) ? readAttachment("file", media) : undefined;
  return attachment && [{ attachment }];
}

function thinkingOf(part: JsonObject): string {
  const blocks = [...listOf(part.summary), ...listOf(part.content), ...listOf(part.rawContent)];
  const text = stringOf(part.thinking) ?? stringOf(part.text) ?? stringOf(part.content) ?? stringOf(part.reasoning);
  return text ?? blocks.flatMap((block) => stringOf(objectOf(block).text) ?? []).join("\n\n");
}

/** Where both exist, `id` names the item and the call id pairs it with its result. */
function callIdOf(part: JsonObject): string | undefined {
  const id = part.call_id ?? part.callId ?? part.toolCallId ?? part.tool_call_id ?? part.tool_use_id ?? part.toolUseId;
  return textOf(id ?? part.id) || undefined;
}

export function readCall(part: JsonObject): Call {
  const named = isJsonObject(part.function) ? part.function : isJsonObject(part.custom) ? part.custom : part;
  return {
    id: callIdOf(part),
    name: stringOf(named.name) ?? stringOf(named.toolName) ?? "unnamed",
    arguments: textOf(named.arguments ?? named.input ?? named.args) ?? "",
  };
}

/** A Responses API tool that the provider runs, such as `web_search_call` or `mcp_call`. */
function hostedCall(part: JsonObject): Call {
  const error = textOf(part.error);
  const awaitsCaller = part.call_id !== undefined;
  const output = error ?? textOf(part.output ?? part.outputs ?? part.results ?? part.status);
  return {
    id: callIdOf(part),
    name: stringOf(part.name) ?? String(part.type).replace(/_call$/, ""),
    arguments: textOf(part.arguments ?? part.action ?? part.queries ?? part.code) ?? "",
    result: awaitsCaller ? undefined : { text: output, failed: error !== undefined || part.status === "failed" },
  };
}

export function resultOf(part: JsonObject): Result {
  const { text, failed } = readResult(part.output ?? part.response ?? part.result ?? part.content ?? part.parts);
  const flagged = part.is_error === true || part.isError === true || part.status === "error";
  const name = stringOf(part.name) ?? stringOf(part.toolName);
  return { role: "tool", id: callIdOf(part), name, text, failed: failed || flagged || undefined };
}

/** Gemini takes only an object, so a bare value travels under `result` or `output` and a failure under `error`. */
export function geminiResult(response: Json | undefined): Pick<Result, "text" | "failed"> {
  const [only, ...others] = Object.entries(objectOf(response));
  if (!only || others.length > 0 || !["result", "output", "error"].includes(only[0])) return readResult(response);
  return { text: textOf(only[1]), failed: only[0] === "error" || undefined };
}
