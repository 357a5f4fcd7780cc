import { isJsonObject, type Json, stringifyJson } from "@/lib/json/exact";
import { objectOf, textOf } from "@/lib/json/fields";
import type { Result } from "./turn";

const WRAPPERS = new Set<Json | undefined>(["text", "json", "content", "error-text", "error-json"]);

/** A tool's result without the wrapping that its library added. The tool's own structure is left alone. */
export function readResult(value: Json | undefined): Pick<Result, "text" | "failed"> {
  if (value === null) return { text: "null" };
  const blocks = Array.isArray(value) ? value : [value];
  const texts = blocks.map(textBlock);
  if (texts.length > 0 && texts.every((text) => text !== undefined)) return { text: texts.join("\n") };
  if (isJsonObject(value) && WRAPPERS.has(value.type) && value.value !== undefined && Object.keys(value).length <= 3) {
    const failed = String(value.type).startsWith("error") || undefined;
    // A JSON string stays quoted, or "42" would come back as a number.
    return { text: value.type === "json" ? stringifyJson(value.value) : readResult(value.value).text, failed };
  }
  return { text: textOf(value) };
}

const BLOCK_KEYS = new Set(["type", "text", "content", "cache_control", "annotations", "citations", "providerOptions"]);

function textBlock(block: Json | undefined): string | undefined {
  const fields = objectOf(block);
  const text = fields.text ?? fields.content;
  const typed = fields.type === "text" || fields.type === "input_text" || fields.type === "output_text";
  return typed && typeof text === "string" && Object.keys(fields).every((key) => BLOCK_KEYS.has(key))
    ? text
    : undefined;
}
