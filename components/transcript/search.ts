import { asText } from "@/components/values/shapes";
import type { Step } from "@/lib/conversations/schema";

/** Finds the text literally, in any letter case. */
export function searchPattern(text: string): RegExp {
  return new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"), "iu");
}

export function matches(text: string | undefined, search: RegExp | null): boolean {
  return text !== undefined && search?.test(text) === true;
}

/** Whether a closed tool call would hide a match: in its arguments, its result or its sub-agent's steps. */
export function holdsMatch(step: Step, search: RegExp | null): boolean {
  if (!search) return false;
  const values = [step.tool_call?.arguments, step.tool_result];
  return (
    values.some((value) => value !== undefined && search.test(asText(value))) ||
    (step.steps ?? []).some((inner) => matches(inner.output_content, search) || holdsMatch(inner, search))
  );
}
