import type { Span } from "@/lib/otlp/span";

/**
 * Whether the attribute limit fell inside a flattened history. What is left lacks the newest turns, so it would read
 * as an earlier call made again, and is better not read at all.
 */
export function isCutShort({ droppedAttributes, attributes }: Span, prefix: string): boolean {
  return droppedAttributes > 0 && attributes.lastKey()?.startsWith(`${prefix}.`) === true;
}
