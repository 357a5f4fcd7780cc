import { replyKey } from "@/lib/dialects/history";
import { groupBy } from "@/lib/lists/group";
import { hasHistory } from "./calls";
import { leavesTo } from "./handover";
import { added, type Linked, type Thread } from "./threads";
import { requestOf } from "./tree";

/** How far along the calls to look for a neighbour. */
const REACH = 200;

/**
 * Picks the calls that talk with the user. The rest are side calls and sub-agents, whose prompts are no user turns.
 * Threads are taken from the most convincing down, and each joins unless it stands beside one that has.
 */
export function findMain(threads: Thread[], linked: Linked[]): Set<Linked> {
  const main = new Set<Linked>();
  const voices = new Map<string, boolean>();
  const requests = new Set<unknown>();

  function standsBeside(thread: Thread): boolean {
    const { call } = thread.first;
    const [previous, next] = neighbours(thread.first.index, linked, main);
    if (previous && leavesTo(previous, thread.first)) return false;
    if (next && leavesTo(thread.calls.at(-1) as Linked, next)) return false;
    const amid = previous?.after.some((later) => main.has(later) && later.index > thread.first.index) ?? false;
    const quoting = (): boolean => [previous, next].some((other) => other && quotes(thread.first, other));
    const known = voices.get(call.voice);
    if (known === false) return true;
    if (known) {
      const sameRequest = previous !== undefined && requestOf(previous.call.node) === requestOf(call.node);
      const retried = previous?.entry.parent === thread.first.entry.parent;
      if (retried) return false;
      return call.voice === "" ? amid || (call.soundsAside === true && quoting()) : amid && sameRequest;
    }
    if (requests.has(requestOf(call.node))) return true;
    if (thread.hasTools) return amid && Boolean(previous?.call.reply?.calls.length);
    return amid || call.soundsAside === true || quoting();
  }

  for (const thread of ranked(threads, linked)) {
    const { call } = thread.first;
    if (thread.offshoot || call.node.check) continue;
    // With no content there is nothing to judge by, and no prompt to mistake for the user's words.
    const judged = hasHistory(call) && !call.standIn;
    const joins = !judged || thread.conversed || voices.size === 0 || !standsBeside(thread);
    if (judged && !joins && !voices.has(call.voice)) voices.set(call.voice, false);
    if (!joins) continue;
    for (const item of thread.calls) {
      main.add(item);
      if (judged) voices.set(item.call.voice, true);
      if (judged) requests.add(requestOf(item.call.node));
    }
  }
  return main;
}

function ranked(threads: Thread[], linked: Linked[]): Thread[] {
  const voicesIn = groupBy(linked, ({ call }) => call.node.wrapper);
  const answers = ({ call }: Linked): boolean => {
    const answer = replyKey(call.node.wrapper?.digest.wrapper?.answer);
    const contested = voicesIn.get(call.node.wrapper)?.some((other) => other.call.voice !== call.voice);
    return answer !== "" && answer === call.reply?.text.trim() && contested === true;
  };
  const merits = new Map<string, number[]>();
  for (const [voice, own] of groupBy(threads, (thread) => thread.first.call.voice)) {
    const hasTools = own.some((thread) => thread.hasTools);
    const calls = own.flatMap((thread) => thread.calls);
    const echoes = own.some(({ first }) => quotesReply(first, linked[first.index - 1]));
    // A verdict is short or structured, and an answer is neither.
    const prose = calls.map(({ call }) =>
      /^\s*[[{]/.test(call.reply?.text ?? "") ? 0 : (call.reply?.text.length ?? 0),
    );
    merits.set(voice, [
      Number(own.some((thread) => thread.conversed)),
      Number(hasTools),
      Number(!hasTools && calls.some(answers)),
      Number(!calls.every(({ call }) => call.soundsAside)),
      Number(hasTools || !echoes),
      hasTools ? 0 : prose.reduce((sum, length) => sum + length, 0) / prose.length,
    ]);
  }
  const merit = ({ conversed, first }: Thread): number[] => [
    Number(conversed),
    ...(merits.get(first.call.voice) ?? []),
    Number(!first.call.soundsAside),
  ];
  return threads
    .map((thread) => ({ thread, merit: merit(thread) }))
    .sort((a, b) => b.merit.map((value, i) => value - (a.merit[i] ?? 0)).find((gap) => gap !== 0) ?? 0)
    .map(({ thread }) => thread);
}

/** The nearest main calls before and after a place in the order of calls. */
export function neighbours(index: number, linked: Linked[], main: Set<Linked>): [Linked?, Linked?] {
  const nearest = (from: number, step: number): Linked | undefined => {
    for (let i = from; Math.abs(i - from) < REACH && linked[i]; i += step) {
      if (main.has(linked[i] as Linked)) return linked[i];
    }
    return undefined;
  };
  return [nearest(index - 1, -1), nearest(index, 1)];
}

/** The last thing that a call was asked. */
export function promptOf(item: Linked): string | undefined {
  return added(item).findLast((entry) => entry.turn.role === "user")?.turn.text;
}

function quotes(item: Linked, other: Linked): boolean {
  return quotesPrompt(item, other) || quotesReply(item, other);
}

export function quotesPrompt(item: Linked, other: Linked | undefined): boolean {
  return contains(promptOf(item), other && promptOf(other));
}

export function quotesReply(item: Linked, other: Linked | undefined): boolean {
  return contains(promptOf(item), other?.call.reply?.text);
}

/** A few letters can occur by chance, so a short text has to be the whole. */
export function contains(whole: string | undefined, part: string | undefined): boolean {
  const quoted = part?.trim().slice(0, 200);
  return Boolean(whole && quoted && (quoted.length < 12 ? whole.trim() === quoted : whole.includes(quoted)));
}
