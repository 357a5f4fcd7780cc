import { replyKey } from "@/lib/dialects/history";
import type { Reply } from "@/lib/messages/turn";
import type { ModelCall } from "./calls";
import { type Entry, isReply } from "./entry";

/**
 * Which of the replies that follow a known history is the one that a later history copied. Either side may be
 * damaged: streaming loses or fuses an output, some libraries blank a history, and apps edit a reply before keeping it.
 */
export function recognise(siblings: Entry[], copy: Reply, by: ModelCall): Entry | undefined {
  const key = replyKey(copy);
  const replies = siblings.filter(isReply);
  const exact = replies.findLast((entry) => key !== "" && entry.key === key);
  if (exact) return exact;
  const fits = (entry: Entry): boolean => {
    if (!isReply(entry) || entry.call?.error) return false;
    if (entry.copy) return replyKey(entry.copy) === key;
    if (!entry.call) return false;
    return entry.key === "" || (entry.call.voice === by.voice && (key === "" || resembles(entry.turn, copy)));
  };
  const direct = replies.findLast(fits);
  if (direct || copy.calls.length > 0) return direct;
  // The app kept only the last reply of an exchange, without the tool calls that led to it.
  let last = replies.findLast((entry) => entry.turn.calls.length > 0) as Entry | undefined;
  for (let next = last; next; next = next.children.findLast((child) => child.turn.role !== "user")) last = next;
  return last && fits(last) ? last : undefined;
}

function resembles(output: Reply, copy: Reply): boolean {
  const [first] = output.calls;
  if (!first || copy.calls.length === 0) return !first && copy.calls.length === 0;
  if (first.id && copy.calls.every((call) => call.id)) return copy.calls.some((call) => call.id === first.id);
  return copy.calls.some((call) => first.name.includes(call.name));
}
