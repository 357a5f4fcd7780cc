import { allSteps } from "@/lib/conversations/content";
import type { Message, Step } from "@/lib/conversations/schema";
import { modelCalls, spoken } from "@/lib/conversations/spoken";
import { textOf } from "@/lib/json/fields";
import type { Turn } from "@/lib/messages/turn";

function callTurns(own: [Step, ...Step[]]): Turn[] {
  const text = own[0].output_content ?? textOf(own[0].output_structured) ?? "";
  const calls = own.flatMap(({ tool_call, tool_error, tool_result }) => {
    if (!tool_call) return [];
    const result = { text: tool_result === null ? "null" : textOf(tool_error ?? tool_result) };
    return { id: tool_call.id, name: tool_call.name, arguments: textOf(tool_call.arguments) ?? "", result };
  });
  return text || calls.length > 0 ? [{ role: "assistant", text, calls }] : [];
}

function messageTurns({ role, content, steps, attachments }: Message): Turn[] {
  if (role !== "assistant") return [{ role, text: content ?? "", attachments }];
  const turns = modelCalls(spoken(steps)).flatMap(callTurns);
  return turns.length > 0 || !content ? turns : [{ role, text: content, calls: [] }];
}

type Rebuilt = { input: Turn[]; output: Turn | undefined };

function within(steps: Step[], step: Step, before: Turn[]): Rebuilt {
  const asked = (text: string | undefined): Turn[] => (text ? [{ role: "user", text }] : []);
  if (step.kind === "side") return { input: asked(step.input), output: callTurns([step])[0] };
  // A regenerated reply saw what came before the reply, and its own earlier steps.
  const calls = modelCalls(
    spoken(
      step.superseded ? steps.filter((one) => one.superseded).map((one) => ({ ...one, superseded: false })) : steps,
    ),
  );
  const at = calls.findIndex((own) => own.some(({ id }) => id === step.id));
  const own = calls[at];
  if (own) return { input: [...before, ...calls.slice(0, at).flatMap(callTurns)], output: callTurns(own)[0] };
  // A sub-agent has a history of its own, which starts with what it was asked.
  const parent = allSteps(steps).find((one) => one.steps?.includes(step));
  if (!parent) return { input: before, output: undefined };
  return within(parent.steps ?? [], step, asked(parent.input ?? textOf(parent.tool_call?.arguments)));
}

/** What the model must have seen before a step of this message, for a call that has no span to say so. */
export function rebuildCall(messages: Message[], message: Message, step: Step): Rebuilt {
  const earlier = messages.slice(0, messages.indexOf(message));
  const before = earlier.filter(({ superseded }) => !superseded || message.superseded).flatMap(messageTurns);
  return within(message.steps, step, before);
}
