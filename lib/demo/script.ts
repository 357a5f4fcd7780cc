import type { Request } from "@/examples/support-agent/scripted/routing";
import type { Dealer } from "./dealer";

export const MISTAKES = [
  "wrong_tool",
  "invented_argument",
  "wrongly_typed_argument",
  "ignored_error",
  "false_success",
  "loop",
] as const;

export type Mistake = (typeof MISTAKES)[number];

/** `outage` is an HTTP status with which the service behind the tool fails. */
export type Call = Request & { outage?: 502 | 503 | 504 };

/** One model call that asks for tools. Only reasoning models show `thinking`, and only chatty ones `text`. */
export type Move = { thinking: string; text?: string; calls: Call[] };

/** A customer's message and all that the agent does about it. The tools are really run. */
export type Exchange = {
  user: string;
  moves?: Move[];
  /** Before the reply */
  thinking?: string;
  /** By default, the last move's results in the example's wording. A function is given those results and that text */
  reply?: string | ((wording: string, results: string[]) => string);
  mistake?: Mistake;
  /** What the guardrail finds in the customer's message */
  flag?: "off_topic" | "prompt_injection";
};

/** One matter that a customer raises, from the request to its end. */
export type Scenario = (deal: Dealer) => Exchange[];
