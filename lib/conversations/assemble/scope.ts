import type { Message, Step } from "@/lib/conversations/schema";
import type { UserTurn } from "@/lib/messages/turn";
import { idFrom } from "@/lib/text/hash";
import { findCalls, type ModelCall } from "./calls";
import type { Entry } from "./entry";
import { type ContextOf, linkCalls } from "./link";
import { type AssistantDraft, type Block, outline, type UserDraft } from "./outline";
import { Placer } from "./place";
import { findMain } from "./roles";
import { bestReply, pairToolSpans, type Slot, slotsOf } from "./slots";
import { ordered, refOf, StepMaker } from "./steps";
import { findThreads, type Linked, relate } from "./threads";
import type { Node } from "./tree";

export type ScopeInput = { project: string; continued: boolean; contextOf: ContextOf; inside(tool: Node): Step[] };
export type ScopeResult = {
  messages: Message[];
  calls: ModelCall[];
  mainCalls: ModelCall[];
  /** Calls whose reply is in no span at all. */
  unanswered: ModelCall[];
};

/** Assembles the spans that ran inside one tool call, or inside none, as messages not yet numbered. */
export function assembleScope(nodes: Node[], { project, continued, contextOf, inside }: ScopeInput): ScopeResult {
  const calls = findCalls(nodes);
  const linked = relate(linkCalls(calls, contextOf));
  const threads = findThreads(linked);
  const main = findMain(threads, linked);
  const laidOut = outline(linked, main, continued);
  const others = threads.filter((thread) => !main.has(thread.first));

  const replies = [
    ...laidOut.drafts.flatMap((draft) => ("blocks" in draft ? draft.blocks.flatMap(replyOf) : [])),
    ...others.flatMap((thread) => thread.calls.map(({ entry }) => entry)),
  ];
  const slots = new Map(replies.map((entry) => [entry, slotsOf(entry)]));
  const slotsFor = (entry: Entry): Slot[] => slots.get(entry) ?? [];
  const toolSpans = nodes.filter((node) => node.digest.tool && !node.repeatsTool);
  const looseTools = pairToolSpans([...slots.values()].flat(), toolSpans);

  for (const draft of laidOut.drafts) if ("blocks" in draft) standInLast(draft);
  const placer = new Placer(laidOut, linked, main);
  for (const thread of others) placer.thread(thread, slotsFor);
  for (const tool of looseTools) placer.span({ at: tool.start, tool }, tool);
  for (const failure of unexplainedFailures(nodes)) placer.span({ at: failure.end, failure }, failure);

  const maker = new StepMaker({ project, slotsOf: slotsFor, inside, nested: placer.nested });
  const messages = laidOut.drafts.flatMap((draft) =>
    "blocks" in draft
      ? assistantMessage(draft, maker, laidOut.superseded)
      : userMessage(draft, maker, laidOut.superseded),
  );
  const callsWhere = (test: (item: Linked) => boolean): ModelCall[] => linked.filter(test).map((item) => item.call);
  return { messages, calls, mainCalls: callsWhere((item) => main.has(item)), unanswered: callsWhere(isUnanswered) };
}

function isUnanswered({ entry, call }: Linked): boolean {
  return entry.key === "" && !entry.copy && entry.results.length === 0 && !call.reply?.thinking;
}

function replyOf(block: Block): Entry[] {
  return "reply" in block ? [block.reply] : [];
}

function standInLast({ blocks }: AssistantDraft): void {
  const late = (block: Block): number => Number(replyOf(block)[0]?.call?.standIn === true);
  blocks.sort((a, b) => late(a) - late(b));
}

/** An agent that failed by itself, and not by passing on the error of a model or a tool. */
function unexplainedFailures(nodes: Node[]): Node[] {
  const failed = nodes.filter((node) => node.digest.error !== undefined);
  const explains = (cause: Node, { digest }: Node): boolean =>
    cause.digest.traceId === digest.traceId &&
    (cause.digest.call ?? cause.digest.tool) !== undefined &&
    (digest.error ?? "").includes(cause.digest.error ?? "");
  const agents = failed.filter(({ digest, parent }) => digest.wrapper && parent?.digest.error === undefined);
  return agents.filter((agent) => !failed.some((cause) => explains(cause, agent)));
}

function userMessage({ entry, shownBy, context }: UserDraft, maker: StepMaker, superseded: Set<Entry>): Message[] {
  const { text, attachments } = entry.turn as UserTurn;
  return [
    {
      id: maker.id(shownBy.node, "user", entry.position),
      role: "user",
      sequence_number: 0,
      content: text,
      steps: [],
      attachments,
      context,
      superseded: superseded.has(entry) || undefined,
      span: refOf(shownBy.node),
    },
  ];
}

function assistantMessage({ blocks }: AssistantDraft, maker: StepMaker, superseded: Set<Entry>): Message[] {
  const made = blocks.map((block): Step[] => {
    if ("thread" in block) return maker.thread(block.thread);
    if ("tool" in block) return [maker.tool(block.tool)];
    if ("failure" in block) return [maker.failure(block.failure)];
    const steps = maker.reply(block.reply);
    return superseded.has(block.reply) ? steps.map((step) => ({ ...step, superseded: true })) : steps;
  });
  const steps = ordered(made.flat());
  // Side calls may arrive later and come first, so the id is taken from the agent's own first step.
  const first = made.find((own, i) => own.length > 0 && "reply" in (blocks[i] as Block))?.[0] ?? steps[0];
  if (!first) return [];
  const replies = blocks.flatMap(replyOf).filter((entry) => !entry.call?.error);
  const dropped = replies.length > 0 && replies.every((entry) => superseded.has(entry));
  const last = replies.findLast((entry) => (dropped || !superseded.has(entry)) && (entry.key || entry.copy));
  return [
    {
      id: idFrom(first.id, "message"),
      role: "assistant",
      sequence_number: 0,
      content: finalText(last) ?? handedOver(steps),
      steps,
      superseded: dropped || undefined,
      span: first.model_span ?? first.tool_span,
    },
  ];
}

/** Text beside a call that still has to run is no final reply. */
function finalText(entry: Entry | undefined): string | undefined {
  const reply = entry && bestReply(entry);
  return reply?.calls.every((call) => call.result) ? reply.text || undefined : undefined;
}

/** The answer of an agent that took over and had the last word. */
function handedOver(steps: Step[]): string | null {
  const last = steps.at(-1);
  const answer = last?.kind === "agent" ? last.steps?.at(-1) : undefined;
  return (answer?.tool_call ? undefined : answer?.output_content) ?? null;
}
