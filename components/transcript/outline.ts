import { toNumber } from "@/components/format/numbers";
import { spanKey, splitSpanKey } from "@/components/waterfall/span-key";
import type { Message, SpanRef, Step } from "@/lib/conversations/schema";

/** A message or step, the ids of all that enclose it, and its spans, the most telling first. */
export type Entry = { id: string; within: string[]; spans: string[] };

const keysOf = (...refs: (SpanRef | undefined)[]): string[] => refs.flatMap((ref) => (ref ? [spanKey(ref)] : []));

function stepEntries(steps: Step[], within: string[]): Entry[] {
  return steps.flatMap((step) => [
    { id: step.id, within, spans: keysOf(step.tool_span, step.model_span) },
    ...stepEntries(step.steps ?? [], [...within, step.id]),
  ]);
}

/** Everything that can be linked to, in reading order. */
export function outline(messages: Message[]): Entry[] {
  return messages.flatMap((message) => [
    { id: message.id, within: [], spans: keysOf(message.span) },
    ...stepEntries(message.steps, [message.id]),
  ]);
}

/** The step that a span produced; else, for a span that only wraps others, the first turn of its trace. */
export function entryOfSpan(entries: Entry[], key: string): Entry | undefined {
  const trace = `${splitSpanKey(key).trace_id}-`;
  const inTrace = entries.filter((entry) => entry.spans.some((span) => span.startsWith(trace)));
  return inTrace.find((entry) => entry.within.length > 0 && entry.spans.includes(key)) ?? inTrace[0];
}

/** The step that carries the message's final reply. The text is shown there and nowhere else. */
export function replyStep({ content, steps }: Message): Step | undefined {
  if (!content) return undefined;
  return steps.findLast((step) => step.output_content === content && !step.kind && !step.superseded);
}

export type StepGroup = { id: string; superseded: boolean; steps: Step[] };

/** Consecutive superseded steps form one group, to be folded together; every other step stands alone. */
export function groupSteps(steps: Step[]): StepGroup[] {
  const groups: StepGroup[] = [];
  for (const step of steps) {
    const last = groups.at(-1);
    if (step.superseded && last?.superseded) last.steps.push(step);
    else groups.push({ id: step.id, superseded: step.superseded === true, steps: [step] });
  }
  return groups;
}

export function hasFailure(step: Step): boolean {
  return step.tool_error !== undefined || step.error !== undefined || (step.steps ?? []).some(hasFailure);
}

export type Spend = { tokens: number; cost: number; unpriced: number };

/** What these steps used, sub-agents and side calls included. Usage sits on one step of each model call. */
export function spendOf(steps: Step[]): Spend {
  const spend: Spend = { tokens: 0, cost: 0, unpriced: 0 };

  const visit = (step: Step): void => {
    spend.tokens += (step.usage?.input_tokens ?? 0) + (step.usage?.output_tokens ?? 0);
    spend.cost += toNumber(step.cost ?? 0);
    if (step.usage && step.cost === undefined) spend.unpriced += 1;
    step.steps?.forEach(visit);
  };
  steps.forEach(visit);
  return spend;
}
