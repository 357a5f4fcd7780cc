import type { Agent, Message, Notice, Step, Summary } from "./schema";

/** What a source says about a conversation. Everything else in a summary is counted from its messages. */
export type Facts = Pick<
  Summary,
  | "source"
  | "name"
  | "description"
  | "session_id"
  | "part"
  | "user_id"
  | "started_at"
  | "duration_ms"
  | "span_count"
  | "trace_count"
  | "meta"
>;

/** A conversation as any source hands it to the store. */
export type Content = Facts & { agents: Agent[]; notices: Notice[]; messages: Message[] };

/** Steps in the order they began: each before those that nest in it. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => (step.steps ? [step, ...allSteps(step.steps)] : step));
}

/** Whether this step holds a model call that costs money. One that failed without reporting any tokens does not. */
export function isBilled({ usage, error }: Step): boolean {
  return usage !== undefined && (error === undefined || usage.input_tokens !== undefined);
}
