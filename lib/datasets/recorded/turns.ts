import type { Message, Step } from "@/lib/conversations/schema";
import { modelCalls, spoken } from "@/lib/conversations/spoken";
import { textOf } from "@/lib/json/fields";
import type { ChatMessage } from "@/lib/models/chat";

/** What the agent was asked, and what it did about it. `rounds` are the steps of each model call. */
export type Turn = { before: Message[]; asked: Message; reply: Message | undefined; rounds: Step[][] };

function roundsOf(message: Message | undefined): Step[][] {
  return modelCalls(spoken(message?.steps ?? []));
}

/** The system prompt is left out, as the prompt under test takes its place. */
export function turnsOf(all: Message[]): Turn[] {
  const messages = all.filter(({ role, superseded }) => role !== "system" && !superseded);
  const firstAsked = messages.findIndex(({ role }) => role === "user");
  return messages.flatMap((message, index): Turn[] => {
    const previous = messages[index - 1];
    if (message.role === "assistant" && previous && firstAsked !== -1 && index > firstAsked) {
      return [{ before: messages.slice(0, index), asked: previous, reply: message, rounds: roundsOf(message) }];
    }
    const unanswered = message.role === "user" && index === messages.length - 1;
    return unanswered ? [{ before: messages, asked: message, reply: undefined, rounds: [] }] : [];
  });
}

export function textOfRound([first]: Step[]): string | undefined {
  return first?.output_content ?? textOf(first?.output_structured);
}

/** What the model had been sent when it made the round after these. Calls get new ids, as logs reuse and omit them. */
export function historyOf(before: Message[], rounds: Step[][]): ChatMessage[] {
  let count = 0;
  function said(round: Step[]): ChatMessage[] {
    const calls = round.flatMap((step) =>
      step.tool_call ? { ...step, ...step.tool_call, id: `call_${++count}` } : [],
    );
    const content = textOfRound(round) ?? "";
    if (calls.length === 0) return content ? [{ role: "assistant", content }] : [];
    const tool_calls = calls.map(({ id, name, arguments: given }) => ({ id, name, arguments: given ?? {} }));
    const results = calls.map(
      ({ id, tool_error, tool_result }): ChatMessage => ({
        role: "tool",
        tool_call_id: id,
        content: tool_error ?? textOf(tool_result) ?? "",
      }),
    );
    return [{ role: "assistant", content, tool_calls }, ...results];
  }
  const earlier = before.flatMap((message): ChatMessage[] => {
    const whole = { role: message.role, content: message.content ?? "" };
    if (message.role !== "assistant") return [whole];
    const chat = roundsOf(message).flatMap(said);
    const isSaid = chat.some(({ role, content }) => role === "assistant" && content === whole.content);
    return whole.content && !isSaid ? [...chat, whole] : chat;
  });
  return [...earlier, ...rounds.flatMap(said)];
}
