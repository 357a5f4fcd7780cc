import type { Message, Step } from "@/lib/conversations/schema";
import { idFrom } from "@/lib/text/hash";

/** What fits an id's column and needs no escaping in a URL. */
const USABLE = /^[\w-]{1,32}$/;

/**
 * Numbers messages and steps, and gives each an id that is unique in the conversation. The file's own is kept where it
 * can be, and else stays in `meta`. A made one depends only on the conversation's id and the position.
 */
export function identify(conversationId: string, messages: Message[]): Message[] {
  const taken = new Set<string>();
  function idOf({ id, meta }: Message | Step, position: number[]): Pick<Step, "id" | "meta"> {
    let own = USABLE.test(id) ? id : idFrom(conversationId, ...position);
    while (taken.has(own)) own = idFrom(conversationId, own, ...position);
    taken.add(own);
    return { id: own, meta: id === "" || id === own ? meta : { id, ...meta } };
  }
  function number(steps: Step[], within: number[]): Step[] {
    return steps.map((step, index) => ({
      ...step,
      ...idOf(step, [...within, index]),
      step_order: index,
      steps: step.steps && number(step.steps, [...within, index]),
    }));
  }
  return messages.map((message, index) => ({
    ...message,
    ...idOf(message, [index]),
    sequence_number: index,
    steps: number(message.steps, [index]),
  }));
}
