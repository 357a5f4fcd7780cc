import { toNumber } from "@/components/format/numbers";
import { spanKey, splitSpanKey } from "@/components/waterfall/span-key";
import { isBilled } from "@/lib/conversations/content";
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
    { id: message.id, within: [], spans: message.role === "system" ? [] : keysOf(message.span) },
    ...stepEntries(message.steps, [message.id]),
  ]);
}

function producedBy(key: string): (entry: Entry) => boolean {
  return (entry) => entry.within.length > 0 && entry.spans.includes(key);
}

function inTraceOf(key: string): (entry: Entry) => boolean {
  const trace = `${splitSpanKey(key).trace_id}-`;
  return (entry) => entry.spans.some((span) => span.startsWith(trace));
}

/** The step that a span or its nearest ancestor produced; else the first turn of its trace. */
export function entryOfSpan(entries: Entry[], key: string, above: string[] = []): Entry | undefined {
  const producers = new Set(entries.flatMap((entry) => (entry.within.length > 0 ? entry.spans : [])));
  const producer = [key, ...above].find((span) => producers.has(span));
  return entries.find(producer ? producedBy(producer) : inTraceOf(key));
}

/** Whether the span's step could be among messages after these: its trace has not begun here, or not ended. */
export function mayComeLater(entries: Entry[], key: string): boolean {
  if (entries.some(producedBy(key))) return false;
  const last = entries.findLast((entry) => entry.spans.length > 0);
  return !last || inTraceOf(key)(last) || !entries.some(inTraceOf(key));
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
    if (isBilled(step) && step.cost === undefined) spend.unpriced += 1;
    step.steps?.forEach(visit);
  };
  steps.forEach(visit);
  return spend;
}
