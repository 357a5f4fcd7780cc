import type { CallContext } from "@/lib/dialects/digest";
import { extend, replyKey, type Said, START } from "@/lib/dialects/history";
import type { Reply } from "@/lib/messages/turn";
import type { ModelCall } from "./calls";
import { above, type Entry, isReply } from "./entry";
import { Openings } from "./openings";
import { recognise } from "./recognise";

/** Gives a call's whole history, tools and system text, or notes that they have to be fetched. */
export type ContextOf = (call: ModelCall) => CallContext | undefined;

const NO_REPLY: Reply = { role: "assistant", text: "", calls: [] };

/** Hangs each call's reply in the tree of entries, and returns those replies in the calls' order. */
export function linkCalls(calls: ModelCall[], contextOf: ContextOf): Entry[] {
  const linker = new Linker(contextOf);
  return calls.map((call) => linker.link(call));
}

class Linker {
  private readonly openings = new Openings();
  private readonly byHistory = new Map<string, Entry>();
  private readonly byKey = new Map<string, Entry>();
  private readonly byCallId = new Map<string, Entry>();

  constructor(private readonly contextOf: ContextOf) {}

  link(call: ModelCall): Entry {
    const input = this.place(call);
    const reply = call.reply ?? NO_REPLY;
    const key = replyKey(reply);
    // With skewed clocks a call can sort after one that continues it, whose history has brought its reply already.
    const brought = input?.children.find((child) => key !== "" && child.key === key && !child.call);
    const entry = brought ?? this.add(input, reply, call, call.history.offset + call.history.tail.length);
    return Object.assign(entry, { turn: reply, call });
  }

  /** Finds or adds the entries of a call's history, and returns the last. */
  private place(call: ModelCall): Entry | undefined {
    const { offset, base, tail } = call.history;
    const [first] = tail;
    const answered = this.answerDropped(call);
    if (answered) return answered;
    if (first?.role !== "assistant") {
      // A provider that keeps the history itself is sent only the new results.
      const caller = first?.role === "tool" ? this.byCallId.get(first.id ?? "") : undefined;
      const start = first?.role === "tool" ? (caller ?? this.add(undefined, NO_REPLY, call, -1)) : undefined;
      return this.walk(start, tail, base, call, 0);
    }
    const latest = this.byKey.get(replyKey(first));
    // A history that is longer than the one behind that reply has turns that we have not seen.
    const known = this.follow(base, first, call) ?? (latest && offset <= latest.position ? latest : undefined);
    if (known) return this.resume(known, tail, base, call, offset);
    return this.search([...((offset > 0 && this.contextOf(call)?.earlier) || []), ...tail], call);
  }

  /**
   * A history may end with results and lack their call: an SDK that removes items with a repeated id does that. The
   * results still belong to the reply that waits for them.
   */
  private answerDropped(call: ModelCall): Entry | undefined {
    const { offset, base, tail } = call.history;
    const [first] = tail;
    const last = tail.at(-1);
    const caller = last?.role === "tool" && first?.role !== "tool" ? this.byCallId.get(last.id ?? "") : undefined;
    if (!caller?.call || !isReply(caller) || caller.children.length > 0) return undefined;
    const asked = ({ calls }: Reply, turn?: Said): boolean =>
      turn?.role === "tool" && calls.some(({ id }) => id === turn.id);
    // A copy that merely lost its calls or their ids is recognised in the usual way.
    if (first?.role === "assistant") {
      const adjoins = asked(first, last) && tail.every((turn) => turn.role !== "user");
      if (adjoins || this.follow(base, first, call) === caller) return undefined;
    }
    const start = tail.findLastIndex((turn) => !asked(caller.turn, turn)) + 1;
    return this.walk(caller, tail.slice(start), tail.slice(0, start).reduce(extend, base), call, offset + start);
  }

  /** The reply that follows exactly this history. */
  private follow(base: string, copy: Reply, call: ModelCall): Entry | undefined {
    const siblings = base === START ? this.openings.all : this.byHistory.get(base)?.children;
    return siblings && recognise(base === START ? siblings.filter((entry) => !entry.call) : siblings, copy, call);
  }

  /** The call before this one is missing, so its whole history is searched for the last turn that is known. */
  private search(turns: Said[], call: ModelCall): Entry | undefined {
    const hashes = [START];
    for (const turn of turns) hashes.push(extend(hashes.at(-1) as string, turn));
    const exact = (turn: Said, i: number): Entry | undefined =>
      this.byHistory.get(hashes[i + 1] as string) ??
      (turn.role === "assistant" ? this.follow(hashes[i] as string, turn, call) : undefined);
    const loose = (turn: Said): Entry | undefined =>
      turn.role === "assistant" ? this.byKey.get(replyKey(turn)) : undefined;
    for (const find of [exact, loose]) {
      for (let i = turns.length - 1; i >= 0; i--) {
        const known = find(turns[i] as Said, i);
        if (known) return this.resume(known, turns.slice(i), hashes[i] as string, call, i);
      }
    }
    return this.walk(undefined, turns, START, call, 0);
  }

  /** Goes on from `known`, which is the first of `turns`. */
  private resume(known: Entry, turns: Said[], base: string, call: ModelCall, position: number): Entry | undefined {
    const first = turns[0] as Said;
    if (first.role === "assistant") this.keepCopy(known, first);
    const hash = extend(base, first);
    this.byHistory.set(hash, known);
    return this.walk(known, turns.slice(1), hash, call, position + 1);
  }

  /** A reply that its own span lost can be found again by its copy. */
  private keepCopy(entry: Entry, copy: Reply): void {
    if (entry.copy) return;
    entry.copy = copy;
    const key = entry.key === "" && replyKey(copy);
    if (key) this.byKey.set(key, entry);
  }

  private walk(from: Entry | undefined, turns: Said[], base: string, call: ModelCall, position: number) {
    let entry = from;
    let hash = base;
    for (const [index, turn] of turns.entries()) {
      const known = entry ? sameChild(entry, turn, call) : this.openings.reopen(turn, call);
      if (known && turn.role === "assistant") this.keepCopy(known, turn);
      entry = known ?? this.add(entry, turn, call, position + index);
      hash = extend(hash, turn);
      this.byHistory.set(hash, entry);
    }
    return entry;
  }

  private add(parent: Entry | undefined, turn: Said, shownBy: ModelCall, position: number): Entry {
    const key = turn.role === "assistant" ? replyKey(turn) : "";
    const depth = parent ? parent.depth + 1 : 0;
    const entry: Entry = { turn, parent, children: [], depth, shownBy, position, key, results: [] };
    if (parent) parent.children.push(entry);
    else this.openings.add(entry);
    if (key) this.byKey.set(key, entry);
    if (turn.role === "assistant") for (const { id } of turn.calls) if (id) this.byCallId.set(id, entry);
    if (turn.role === "tool") {
      const caller = above(entry, isReply);
      // A retry may bring a second version of a result. Only the first path from a reply counts.
      const taken = parent?.children.some((child) => child !== entry && child.turn.role === "tool");
      if (caller && !taken && (parent?.turn.role !== "tool" || caller.results.includes(parent.turn))) {
        caller.results.push(turn);
      }
    }
    return entry;
  }
}

function sameChild(parent: Entry, turn: Said, call: ModelCall): Entry | undefined {
  const peers = parent.children.filter((child) => child.turn.role === turn.role);
  if (turn.role === "assistant") {
    const key = replyKey(turn);
    return peers.findLast((child) => child.key === key) ?? recognise(peers, turn, call);
  }
  // After fixed examples or context each request is a new turn, even if it repeats an earlier one's words.
  const candidates = turn.role === "user" && !parent.call ? peers.slice(-1) : peers;
  return candidates.findLast((child) => child.turn.text === turn.text);
}
