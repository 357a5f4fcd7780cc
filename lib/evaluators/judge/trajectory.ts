import type { Message, Step } from "@/lib/conversations/schema";
import type { Json } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { sum } from "@/lib/stats/interval";
import { cut } from "@/lib/text/clean";
import { type Item, messagesIn } from "../item";

export const MARK = ">>> JUDGE THIS";
/** A value that had to be shorter than this would say nothing. */
const MIN_VALUE = 200;
const MAX_NOTE = 40;

/** Only values are ever shortened, so the judge sees every message and step. */
type Line = { head: string; value: string };

function line(head: string, value: Json | undefined): Line[] {
  return value === undefined ? [] : [{ head: `${head}: `, value: textOf(value) ?? "null" }];
}

function stepLines(step: Step, item: Item, agent: string, reply: string | null): Line[] {
  if (step.superseded) return [];
  const who = step.kind === "side" ? "Side call" : agent;
  const inner = `Sub-agent ${step.steps?.[0]?.agent_name ?? ""}`.trim();
  const name = step.tool_call?.name;
  return [
    ...(step === item.step ? [{ head: `${MARK} call:`, value: "" }] : []),
    ...line(`${step.kind === "agent" ? inner : who} is asked`, step.input),
    ...line(`${who} thinks`, step.thinking),
    ...line(`${who} says`, step.output_content === reply ? undefined : step.output_content),
    ...line(`${who} outputs`, step.output_structured),
    ...line(`${who} calls ${name}`, step.tool_call?.arguments),
    ...(step.steps ?? []).flatMap((nested) => stepLines(nested, item, inner, null)),
    ...line(`Result of ${name ?? "a tool"}`, step.tool_result),
    ...line(`Error from ${name ?? "a tool"}`, step.tool_error),
    ...line(`${who} fails`, step.error),
  ];
}

const SPEAKERS = { system: "Instructions to the agent", user: "User", assistant: "Agent replies" };

/** Where a run's own work begins, if its example has earlier turns of the agent. */
function startsWork(message: Message, { conversation: { messages }, given, message: judged }: Item): boolean {
  if (judged || given === undefined || message !== messages[given]) return false;
  return messages.slice(0, given).some(({ role }) => role === "assistant");
}

function messageLines(message: Message, item: Item): Line[] {
  return [
    ...(startsWork(message, item)
      ? [{ head: `${MARK} part, from here on. All before it is only context:`, value: "" }]
      : []),
    ...line("Earlier context", message.context),
    ...(message === item.message && !item.step
      ? [{ head: `${MARK} turn, up to the next user message:`, value: "" }]
      : []),
    ...message.steps.flatMap((step) => stepLines(step, item, "Agent", message.content)),
    ...line(SPEAKERS[message.role], message.content ?? undefined),
    ...(message.attachments ?? []).flatMap(({ type, name }) => line("Attachment that you cannot see", name ?? type)),
  ];
}

function linesOf(item: Item): Line[] {
  const { conversation, output } = item;
  const messages = messagesIn({ conversation });
  const setUp = conversation.agents.flatMap(({ name, tools, system_prompt }) => {
    const whose = conversation.agents.length > 1 ? ` to ${name}` : "";
    return [
      ...line(`Instructions to ${name}`, system_prompt),
      ...Object.values(tools).flatMap(({ name: tool, ...rest }) =>
        line(`Tool on offer${whose}, ${tool}`, rest as Json),
      ),
    ];
  });
  const returned = output === null || output === "" || output === messages.at(-1)?.content ? undefined : output;
  return [...setUp, ...messages.flatMap((message) => messageLines(message, item)), ...line("Final output", returned)];
}

/** Keeps the start and the end, and says how much is missing between them. */
export function shorten(text: string, max: number): string {
  if (text.length <= max) return text;
  const half = Math.floor((max - MAX_NOTE) / 2);
  return `${cut(text, half)} [${text.length - 2 * half} characters left out] ${text.slice(-half).toWellFormed()}`;
}

/** The most that each value may keep if all are to fit into `room`. The short ones leave theirs to the long. */
function fairShare(lengths: number[], room: number): number {
  let left = room;
  for (const [index, length] of lengths.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - index));
    if (length > share) return share;
    left -= length;
  }
  return Number.POSITIVE_INFINITY;
}

/** All of the conversation as text. Past `max` characters the longest values lose their middle, and past that it throws. */
export function trajectoryOf(item: Item, max: number): { text: string; shortened: boolean } {
  const lines = linesOf(item);
  const lengths = lines.map(({ value }) => value.length);
  const share = fairShare(lengths, max - sum(lines.map(({ head }) => head.length + 1)));
  if (share < MIN_VALUE) {
    throw new Error(
      `The conversation does not fit into the judge's ${max} characters, even with long values shortened`,
    );
  }
  const text = lines.map(({ head, value }) => head + shorten(value, share)).join("\n");
  return { text, shortened: Number.isFinite(share) };
}
