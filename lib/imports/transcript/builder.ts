import { outcomeOf, parseValue } from "@/lib/conversations/outcome";
import type { Message, Step } from "@/lib/conversations/schema";
import { type JsonObject, tryParseJson } from "@/lib/json/exact";
import type { Reply, Result } from "@/lib/messages/turn";
import { joinResults, OpenCalls } from "./calls";

/** What a file says about a message besides its words. An empty id is filled in later. */
export type Marks = Partial<Omit<Message, "role" | "sequence_number" | "content" | "steps">>;

/** What a file says about the model call behind a reply. */
export type Origin = Pick<Step, "model_name" | "usage" | "meta">;

/** Gathers a file's messages so that all that the agent does between two user messages is one message. */
export class Transcript {
  readonly messages: Message[] = [];
  private readonly open = new OpenCalls();
  private readonly prompts = new Set<string | null>();

  say(role: "system" | "user", content: string | null, marks: Marks & { steps?: Step[] }): void {
    if (role === "system" && this.prompts.size === this.prompts.add(content).size) return;
    this.messages.push({ id: "", role, sequence_number: 0, content, steps: [], ...marks });
  }

  /** One reply of the model, as providers log it. The first step of a model call has its usage, even an empty one. */
  reply({ text, thinking, calls }: Reply, { model_name, usage = {}, meta }: Origin, marks: Marks): void {
    const blank = (): Step => ({ id: "", step_order: 0, model_name });
    const steps = calls.map(
      ({ id, name, arguments: given, result }): Step => ({
        ...blank(),
        tool_call: { id, name, arguments: given ? parseValue(given) : {} },
        ...(result && outcomeOf(result.text, result.failed)),
      }),
    );
    const output_structured = calls.length === 0 && /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined;
    steps[0] = {
      ...(steps[0] ?? blank()),
      thinking,
      output_content: text || undefined,
      output_structured,
      usage,
      meta,
    };
    this.act(steps, null, marks);
  }

  /** Steps as the conversation format gives them. */
  act(given: Step[], content: string | null, marks: Marks): void {
    if (given.some((step) => step.tool_call)) this.open.nextReply();
    const steps = joinResults(given, this.open);
    const message = this.assistant(marks);
    // An earlier reply that no step holds would be lost when this one takes its place.
    if (message.content && !message.steps.some((step) => step.output_content === message.content)) {
      message.steps.push({ id: "", step_order: 0, output_content: message.content });
    }
    for (const step of steps) message.steps.push(step);
    const last = steps.at(-1);
    message.content = content ?? (last?.tool_call ? undefined : last?.output_content) ?? null;
  }

  /** A result that answers no call is kept as a step of its own. */
  result({ id, name, text, failed }: Result, meta: JsonObject | undefined): void {
    const outcome = outcomeOf(text, failed);
    const call = this.open.take({ id, name });
    if (call) Object.assign(call, outcome, meta && { meta: { ...call.meta, tool_message: meta } });
    else {
      const known = { ...meta, ...(id && { tool_call_id: id }), ...(name && { name }) };
      const step = { id: "", step_order: 0, ...outcome, meta: Object.keys(known).length > 0 ? known : undefined };
      this.assistant({}).steps.push(step);
    }
  }

  private assistant({ meta, ...marks }: Marks): Message {
    const last = this.messages.at(-1);
    if (last?.role === "assistant" && last.superseded === marks.superseded) {
      return Object.assign(last, meta && { meta: { ...last.meta, ...meta } });
    }
    const message: Message = {
      id: "",
      role: "assistant",
      sequence_number: 0,
      content: null,
      steps: [],
      ...marks,
      meta,
    };
    this.messages.push(message);
    return message;
  }
}
