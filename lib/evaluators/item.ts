import { allSteps, type Content } from "@/lib/conversations/content";
import type { Message, Step, Tool } from "@/lib/conversations/schema";
import type { Json } from "@/lib/json/exact";
import type { Level } from "./schema";

export type Subject = {
  conversation: Content & { id: string };
  example?: { input: Json; expected: Json; metadata: Json } | undefined;
  /** What the task returned, where that is not the conversation's last reply. */
  output?: Json | undefined;
  /** How many of the first messages the task was given. They are context, and not its work. */
  given?: number | undefined;
};

export type Call = Step & Required<Pick<Step, "tool_call">>;

/** One thing that gets a score: a conversation, an assistant's message, or a step that calls a tool. */
export type Item = Subject & { message?: Message; step?: Call };

function ownSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) =>
    step.superseded || step.kind === "side" ? [] : [step, ...ownSteps(step.steps ?? [])],
  );
}

export function messagesIn({ conversation, message, given }: Item): Message[] {
  return message ? [message] : conversation.messages.slice(given).filter(({ superseded }) => !superseded);
}

/** What the agent and its sub-agents did, without guardrails and what was regenerated. */
export function stepsIn(item: Item): Step[] {
  return item.step ? [item.step] : messagesIn(item).flatMap((message) => ownSteps(message.steps));
}

/** Every step that was paid for. */
export function spentIn({ conversation, message, given }: Item): Step[] {
  return (message ? [message] : conversation.messages.slice(given)).flatMap(({ steps }) => allSteps(steps));
}

export function callsIn(item: Item): Call[] {
  return stepsIn(item).filter((step): step is Call => step.tool_call !== undefined);
}

/** The tools of the agent that made this step, or without a known agent those of all. */
export function toolsFor({ conversation: { agents } }: Item, step?: Step): Tool[] {
  const own = agents.filter(({ name, tools }) => name === step?.agent_name && Object.keys(tools).length > 0);
  return (own.length > 0 ? own : agents).flatMap((agent) => Object.values(agent.tools));
}

export function itemsOf(subject: Subject, level: Level, tool?: string | undefined): Item[] {
  if (level === "conversation") return [subject];
  const replies = messagesIn(subject).flatMap((message) =>
    message.role === "assistant" ? { ...subject, message } : [],
  );
  if (level === "message") return replies;
  return replies.flatMap((reply) =>
    callsIn(reply).flatMap((step) => (tool === undefined || step.tool_call.name === tool ? { ...reply, step } : [])),
  );
}
