import type { ModelCall } from "./calls";
import type { Entry } from "./entry";
import { handsOver } from "./handover";
import { contains } from "./roles";
import type { Linked, Thread } from "./threads";
import type { Node } from "./tree";

/** Something that becomes one or more steps. */
export type Block = { at: bigint } & ({ reply: Entry } | { thread: Thread } | { tool: Node } | { failure: Node });

export type UserDraft = { entry: Entry; shownBy: ModelCall; context?: string };
export type AssistantDraft = { blocks: Block[] };
export type Draft = UserDraft | AssistantDraft;

export type Outline = { drafts: Draft[]; draftOf: Map<Linked, AssistantDraft>; superseded: Set<Entry> };

/**
 * Lays the main calls out as messages. Each adds the entries of its history that are not yet shown, then its reply.
 * With `continued`, the turns before the first call are in an earlier part of the session.
 */
export function outline(linked: Linked[], main: Set<Linked>, continued: boolean): Outline {
  const drafts: Draft[] = [];
  const draftOf = new Map<Linked, AssistantDraft>();
  const shown = new Set<Entry>();
  const superseded = new Set<Entry>();
  let aside: string | undefined;
  let previous: Linked | undefined;

  for (const item of linked) {
    const { call } = item;
    if (!main.has(item)) {
      aside = call.reply?.text;
      continue;
    }
    const path: Entry[] = [];
    for (let next: Entry | undefined = item.entry; next && !shown.has(next); next = next.parent) path.push(next);
    path.reverse();
    const fork = path[0]?.parent;
    const abandoned = fork?.children.filter((child) => shown.has(child)) ?? [];
    const detached = fork ? abandoned.length > 0 : drafts.length > 0 || continued;
    const retold = previous && handsOver(previous, item) ? retoldLength(path, drafts) : undefined;
    const context = path.slice(0, retold ?? (detached ? contextLength(path, aside) : 0));
    previous = item;
    if (fork && retold === undefined && context.length === 0) replace(abandoned, path, fork, superseded);
    for (const entry of path) superseded.delete(entry);
    restore(fork, superseded, shown);
    for (const entry of path) shown.add(entry);
    for (const entry of path.slice(context.length)) {
      if (entry.turn.role === "user") {
        const earlier = entry === path[context.length] && drafts.length > 0 ? context : [];
        const text = earlier.map(({ turn }) => turn.text).join("\n\n") || undefined;
        drafts.push({ entry, shownBy: call, context: text });
      } else if (entry.turn.role === "assistant") {
        // An agent's own record of its answer follows everything that it did to get there.
        const at = entry.call?.standIn ? entry.call.node.end : (entry.call ?? call).node.start;
        openAssistant(drafts).blocks.push({ at, reply: entry });
      }
    }
    draftOf.set(item, openAssistant(drafts));
  }
  return { drafts, draftOf, superseded };
}

/** The last message if it is the assistant's, else a new one. */
export function openAssistant(drafts: Draft[]): AssistantDraft {
  const last = drafts.at(-1);
  if (last && "blocks" in last) return last;
  const opened = { blocks: [] };
  drafts.push(opened);
  return opened;
}

/** How much of its history only retells the conversation so far. Undefined if it ends with something new. */
function retoldLength(path: Entry[], drafts: Draft[]): number | undefined {
  const length = path.findIndex((entry) => entry.call !== undefined);
  const asked = path.slice(0, length).findLast((entry) => entry.turn.role === "user");
  const shown = drafts.findLast((draft) => "entry" in draft);
  return length >= 0 && (!asked || asked.turn.text === shown?.entry.turn.text) ? length : undefined;
}

/** A history that does not go on from the last thing shown was rewritten. Before the user's turn, it is a summary. */
function contextLength(path: Entry[], aside: string | undefined): number {
  const firstReply = path.findIndex((entry) => entry.call !== undefined);
  const asked = path.slice(0, firstReply).findLastIndex((entry) => entry.turn.role === "user");
  const text = path[asked]?.turn.text;
  // Compaction in the middle of a turn sends the summariser's words as the only user message.
  const onlySummary = aside !== undefined && aside.length >= 40 && contains(text, aside) && text !== undefined;
  return onlySummary && text.length - aside.length < 400 && asked === 0 ? 1 : Math.max(0, asked);
}

/** A second reply to one history regenerates the first, and a second user turn after one reply edits the first. */
function replace(abandoned: Entry[], [head]: Entry[], fork: Entry, superseded: Set<Entry>): void {
  const regenerates = head?.call !== undefined && !head.call.error;
  const edits = head?.turn.role === "user" && fork.call !== undefined;
  if (!regenerates && !edits) return;
  for (const entry of abandoned) if (entry.turn.role === head?.turn.role) mark(entry, superseded);
}

function mark(top: Entry, superseded: Set<Entry>): void {
  for (const pending = [top]; pending.length > 0; ) {
    const entry = pending.pop() as Entry;
    if (!entry.call?.error) superseded.add(entry);
    pending.push(...entry.children);
  }
}

/** The user went back to an earlier version, so that one stands and its rivals do not. */
function restore(from: Entry | undefined, superseded: Set<Entry>, shown: Set<Entry>): void {
  for (let entry = from; entry && superseded.delete(entry); entry = entry.parent) {
    for (const rival of entry.parent?.children ?? []) if (rival !== entry && shown.has(rival)) mark(rival, superseded);
  }
}
