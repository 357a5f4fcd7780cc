import { tryParseJson } from "@/lib/json/exact";
import { objectOf, stringOf } from "@/lib/json/fields";
import type { Entry } from "./entry";
import { type Block, type Outline, openAssistant } from "./outline";
import { contains, neighbours, promptOf, quotesPrompt, quotesReply } from "./roles";
import type { Slot } from "./slots";
import type { Linked, Thread } from "./threads";
import { type Node, requestOf } from "./tree";

/** Finds a place among the main calls for what is not one of them. */
export class Placer {
  /** Sub-agents that ran for a tool call whose span is missing or is not their ancestor. */
  readonly nested = new Map<Slot, Thread[]>();

  constructor(
    private readonly outline: Outline,
    private readonly linked: Linked[],
    private readonly main: Set<Linked>,
  ) {}

  thread(thread: Thread, slotsOf: (entry: Entry) => Slot[]): void {
    const { first } = thread;
    const [previous, next] = neighbours(first.index, this.linked, this.main);
    const waiting = previous && !first.call.node.check && !first.call.soundsAside ? slotsOf(previous.entry) : [];
    const finished = previous?.after.some((later) => later.index < first.index);
    const { start } = first.call.node;
    const running = ({ span }: Slot): boolean => !span || (span.start <= start && start <= span.end);
    const slot = finished ? undefined : waiting.find((open) => running(open) && passesOn(open, promptOf(first)));
    if (slot) {
      this.nested.set(slot, [...(this.nested.get(slot) ?? []), thread]);
      return;
    }
    // A guardrail reads the user's words before the agent does.
    const early =
      first.entry.parent === next?.entry.parent || (quotesPrompt(first, next) && !quotesReply(first, previous));
    this.add({ at: first.call.node.start, thread }, first.call.node, previous, next, early);
  }

  span(block: Block, node: Node): void {
    const index = this.linked.findLastIndex(({ call }) => call.node.start <= block.at) + 1;
    const [previous, next] = neighbours(index, this.linked, this.main);
    this.add(block, node, previous, next, false);
  }

  private add(block: Block, node: Node, previous: Linked | undefined, next: Linked | undefined, early: boolean): void {
    const shares = (other: Linked | undefined): boolean =>
      other !== undefined &&
      [requestOf(node), node].some((key) => key === requestOf(other.call.node) || key === other.call.node);
    const later = shares(previous) === shares(next) ? early : shares(next);
    const host = later ? (next ?? previous) : (previous ?? next);
    const { blocks } = (host && this.outline.draftOf.get(host)) ?? openAssistant(this.outline.drafts);
    blocks.splice(blocks.findLastIndex((other) => other.at <= block.at) + 1, 0, block);
  }
}

/** Whether a prompt was made from one of the call's arguments. */
function passesOn({ call }: Slot, prompt: string | undefined): boolean {
  return Object.values(objectOf(tryParseJson(call.arguments))).some((value) => contains(prompt, stringOf(value)));
}
