import { replyKey, type Said } from "@/lib/dialects/history";
import { addTo } from "@/lib/lists/group";
import type { ModelCall } from "./calls";
import type { Entry } from "./entry";

/**
 * The entries that start a history. An app that sends no history starts one at every turn, so the same words again
 * are the user's repetition unless something shows that the call is another try.
 */
export class Openings {
  readonly all: Entry[] = [];
  private readonly byVoice = new Map<string, Entry[]>();

  add(entry: Entry): void {
    this.all.push(entry);
    if (entry.turn.role === "user") addTo(this.byVoice, entry.shownBy.voice, entry);
  }

  reopen(turn: Said, call: ModelCall): Entry | undefined {
    const entry = this.all.findLast((known) => known.turn.role === turn.role && known.turn.text === turn.text);
    if (!entry || turn.role !== "user" || call.standIn) return undefined;
    // Fixed context that comes before the request is the same entry each time.
    if (call.history.tail.length > 1 && entry.children.some((child) => child.turn.role === "user")) return entry;
    // A later call's history has brought this very exchange already.
    if (entry.children.some((child) => !child.call && child.key !== "" && child.key === replyKey(call.reply)))
      return entry;
    if (wentOn(entry)) return undefined;
    const opened = this.byVoice.get(call.voice) ?? [];
    if (!opened.includes(entry)) {
      addTo(this.byVoice, call.voice, entry);
      return entry;
    }
    const failed = entry.children.findLast((child) => child.call?.voice === call.voice)?.call?.error !== undefined;
    return opened.at(-1) === entry && (opened.length === 1 || failed) ? entry : undefined;
  }
}

/** Whether the user has spoken again below this entry. */
function wentOn(entry: Entry): boolean {
  for (const pending = [...entry.children]; pending.length > 0; ) {
    const next = pending.pop() as Entry;
    if (next.turn.role === "user") return true;
    pending.push(...next.children);
  }
  return false;
}
