import { groupBy } from "@/lib/lists/group";
import type { ModelCall } from "./calls";
import { above, type Entry } from "./entry";
import { requestOf } from "./tree";

/** A call, with its reply's place among the entries. */
export type Linked = {
  call: ModelCall;
  entry: Entry;
  /** In the order of calls. */
  index: number;
  before?: Linked;
  after: Linked[];
};

/** Calls that continue each other's history. */
export type Thread = {
  first: Linked;
  calls: Linked[];
  /** It borrowed another thread's history to do something else with it. */
  offshoot: boolean;
  /** The user answered one of its replies. */
  conversed: boolean;
  hasTools: boolean;
};

export function relate(entries: Entry[]): Linked[] {
  const linked = entries.map((entry, index): Linked => ({ call: entry.call as ModelCall, entry, index, after: [] }));
  const byEntry = new Map<Entry | undefined, Linked>(linked.map((item) => [item.entry, item]));
  for (const item of linked) {
    item.before = byEntry.get(above(item.entry, (entry) => entry.call !== undefined));
    item.before?.after.push(item);
  }
  return linked;
}

export function findThreads(linked: Linked[]): Thread[] {
  const firstOf = new Map<Linked, Linked>();
  for (const item of linked.toSorted((a, b) => a.entry.depth - b.entry.depth)) {
    firstOf.set(item, (item.before && !isOffshoot(item, item.before) && firstOf.get(item.before)) || item);
  }
  return [...groupBy(linked, (item) => firstOf.get(item) as Linked)].map(([first, calls]) => ({
    first,
    calls,
    offshoot: first.before !== undefined,
    conversed: calls.some((item) => item !== first && added(item).some((entry) => entry.turn.role === "user")),
    hasTools: calls.some(({ call }) => usesTools(call)),
  }));
}

/** The entries between a call's reply and the reply that it continues, in order. */
export function added({ entry, before }: Linked): Entry[] {
  const entries: Entry[] = [];
  for (let next = entry.parent; next && next !== before?.entry; next = next.parent) entries.push(next);
  return entries.reverse();
}

function usesTools(call: ModelCall): boolean {
  return call.toolsKey !== undefined || Boolean(call.reply?.calls.length);
}

/** No person reads a reply and answers it this quickly. */
const INSTANT_NS = 2_000_000_000n;

/** A guardrail, a titler or a summariser may be handed the whole history. What it says, nothing continues. */
function isOffshoot(item: Linked, before: Linked): boolean {
  const { call } = item;
  if (call.node.check) return !before.call.node.check;
  // The attribute limit may have taken the tools and the system text that would show whose call this is.
  if (item.after.length > 0 || usesTools(call) || call.node.digest.droppedAttributes) return false;
  const roles = added(item).map((entry) => entry.turn.role);
  if (call.voice === before.call.voice) {
    const overtaken = before.after.some(
      (other) => other.index > item.index && other.entry.parent !== item.entry.parent,
    );
    return overtaken && usesTools(before.call) && roles.at(-1) === "user";
  }
  const rival = (other: Linked): boolean =>
    other !== item && (other.after.length > 0 || usesTools(other.call) || other.call.voice === before.call.voice);
  if (roles.length === 0 || before.after.some(rival)) return true;
  const unprompted =
    requestOf(call.node) === requestOf(before.call.node) || call.node.start - before.call.node.end < INSTANT_NS;
  if (roles.includes("tool")) return call.soundsAside === true;
  return call.soundsAside ? unprompted || !before.call.soundsAside : unprompted && usesTools(before.call);
}
