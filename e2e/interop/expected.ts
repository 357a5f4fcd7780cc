import { expect } from "vitest";
import type { Conversation, Step } from "@/lib/conversations/schema";
import type { Library } from "./libraries";
import { type Call, type Reply, repliesOf, SYSTEM, type Turn, usageAt } from "./script";

/** All of a conversation's messages that a script decides: no ids, times or spans. */
export function messagesOf({ messages }: Conversation) {
  const said = (step: Step): object => ({
    kind: step.kind,
    superseded: step.superseded,
    error: step.error,
    text: step.output_content,
    tool: step.tool_call?.name,
    input: step.tool_call?.arguments,
    result: step.tool_result,
    failure: step.tool_error,
    tokens: step.usage && { input: step.usage.input_tokens, output: step.usage.output_tokens },
    inside: step.steps?.map(said),
  });
  return messages.map(({ role, content, superseded, steps }) => ({
    role,
    content,
    superseded,
    steps: steps.map(said),
  }));
}

/** What `messagesOf` should give for a script. A model call's text and tokens are on its first step alone. */
export function scriptedMessages(turns: Turn[], lacks: Library["lacks"] = []) {
  const order = repliesOf(turns);
  function outcome({ result, error }: Call): object {
    if (error === undefined) return { result };
    if (lacks.includes("error flag")) return { result: error };
    return { failure: expect.stringContaining(lacks.includes("error text") ? "redacted" : error) };
  }
  function stepsOf(reply: Reply): object[] {
    const [first, ...rest] = (reply.calls ?? []).map((call) => ({
      tool: call.name,
      input: call.input,
      ...outcome(call),
      inside: call.inside?.flatMap(stepsOf),
    }));
    return [{ ...first, text: reply.text, tokens: usageAt(order.indexOf(reply)) }, ...rest];
  }
  return [
    { role: "system", content: expect.stringContaining(SYSTEM), steps: [] },
    ...turns.flatMap(({ user, replies }) => [
      { role: "user", content: user, steps: [] },
      { role: "assistant", content: replies.at(-1)?.text, steps: replies.flatMap(stepsOf) },
    ]),
  ];
}

export function scriptedTotals(turns: Turn[]) {
  const usages = repliesOf(turns).map((_, index) => usageAt(index));
  return {
    model_call_count: usages.length,
    input_tokens: usages.reduce((sum, { input }) => sum + input, 0),
    output_tokens: usages.reduce((sum, { output }) => sum + output, 0),
  };
}
