import { tryParseJson } from "@/lib/json/exact";
import type { Span } from "@/lib/otlp/span";

// At the attribute limit JavaScript's SDK drops what is set last, and Python's what was set first.

/**
 * Whether the attribute limit fell inside a flattened history. What is left lacks the newest turns, so it would read
 * as an earlier call made again, and is better not read at all.
 */
export function isCutShort({ droppedAttributes, attributes }: Span, prefix: string): boolean {
  return droppedAttributes > 0 && attributes.lastKey()?.startsWith(`${prefix}.`) === true;
}

/** The messages of a flattened history, less the first if the limit took part of it. */
export function withoutCutFront<T>({ droppedAttributes, attributes }: Span, prefix: string, messages: T[]): T[] {
  const first = droppedAttributes > 0 ? attributes.firstKey() : undefined;
  return first?.startsWith(`${prefix}.`) && !first.startsWith(`${prefix}.0.`) ? messages.slice(1) : messages;
}

const WHOLE_HISTORIES = [
  "gen_ai.input.messages",
  "ai.prompt.messages",
  "input.value",
  "langfuse.observation.input",
  "mlflow.spanInputs",
  "gcp.vertex.agent.llm_request",
];

/** Whether a history that is one JSON value breaks off. An SDK's limit on a value's length leaves no other sign. */
export function hasCutHistory({ attributes }: Span): boolean {
  return WHOLE_HISTORIES.some((key) => {
    const text = attributes.text(key) ?? "";
    return /^(\[\s*)?\{\s*"/.test(text) && tryParseJson(text) === undefined;
  });
}
