import { allSteps } from "@/lib/conversations/content";
import type { Message, Step } from "@/lib/conversations/schema";
import { stringifyJson } from "@/lib/json/exact";
import { withSortedKeys } from "@/lib/json/sorted";

const callsOf = (messages: Message[]): Step[] =>
  messages.flatMap(({ steps }) => allSteps(steps).filter(({ tool_call }) => tool_call));

/** The ids of the first two calls that differ in tool or arguments. One is missing where that side made no more calls. */
export function firstDifference(
  before: Message[],
  after: Message[],
): [string | undefined, string | undefined] | undefined {
  const [a, b] = [callsOf(before), callsOf(after)];
  const said = (step: Step | undefined): string =>
    stringifyJson([step?.tool_call?.name ?? null, withSortedKeys(step?.tool_call?.arguments ?? null)]);
  const index = (a.length > b.length ? a : b).findIndex((_, position) => said(a[position]) !== said(b[position]));
  return index < 0 ? undefined : [a[index]?.id, b[index]?.id];
}
