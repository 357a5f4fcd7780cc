import type { Said } from "@/lib/dialects/history";
import type { Reply, Result } from "@/lib/messages/turn";
import type { ModelCall } from "./calls";

/**
 * One turn, held once however many histories repeat it. Entries form a tree: a call's history is a path from the
 * root, and its reply hangs from the end of that path.
 */
export type Entry = {
  turn: Said;
  parent?: Entry;
  children: Entry[];
  depth: number;
  /** The first call that had it, and its index in that call's history. */
  shownBy: ModelCall;
  position: number;
  /** Of a reply: `replyKey` of its turn. */
  key: string;
  /** Of a reply: the call that produced it, if that span has arrived. */
  call?: ModelCall;
  /** Of a reply: how the next history recorded it. */
  copy?: Reply;
  /** Of a reply: the tool results that followed it. */
  results: Result[];
};

export function isReply(entry: Entry): entry is Entry & { turn: Reply } {
  return entry.turn.role === "assistant";
}

/** The nearest entry above this one that passes the test. */
export function above(entry: Entry | undefined, test: (entry: Entry) => boolean): Entry | undefined {
  let found = entry?.parent;
  while (found && !test(found)) found = found.parent;
  return found;
}
