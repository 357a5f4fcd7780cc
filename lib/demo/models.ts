import { SpanKind } from "@opentelemetry/api";
import { requestAttributes, responseAttributes } from "@/examples/support-agent/attributes";
import type { Message, Reply, ToolDefinition } from "@/examples/support-agent/model";
import { completionOf, countTokens } from "@/examples/support-agent/scripted/completion";
import type { VirtualSpan } from "./virtual-span";

export type Model = {
  name: string;
  provider: "openai" | "anthropic";
  reasons: boolean;
  /** How often it says something beside a tool call */
  chattiness: number;
  firstTokenMs: number;
  msPerToken: number;
};

/** Real names, so that the demo has costs. No model wrote any of it. */
export const MODELS = {
  fast: {
    name: "gpt-4.1-mini",
    provider: "openai",
    reasons: false,
    chattiness: 0.1,
    firstTokenMs: 320,
    msPerToken: 11,
  },
  reasoning: {
    name: "gpt-5-mini",
    provider: "openai",
    reasons: true,
    chattiness: 0.2,
    firstTokenMs: 600,
    msPerToken: 12,
  },
  large: {
    name: "claude-sonnet-4-5",
    provider: "anthropic",
    reasons: true,
    chattiness: 0.9,
    firstTokenMs: 800,
    msPerToken: 17,
  },
} satisfies Record<string, Model>;

export type Tokens = { input: number; output: number; cached: number };

/** One model's growing history, and the tokens that it has used. */
export class Thread {
  messages: Message[];
  private cachable = 0;

  constructor(
    readonly model: Model,
    system: string,
    private readonly tools: ToolDefinition[],
    readonly tokens: Tokens,
  ) {
    this.messages = [{ role: "system", content: system }];
  }

  /** Records the model call that gives this reply. */
  say(parent: VirtualSpan, { reasoning_content, ...said }: Omit<Reply, "role">): VirtualSpan {
    const { name, reasons, firstTokenMs, msPerToken } = this.model;
    const thinking = reasons ? reasoning_content : undefined;
    const reply: Reply = { role: "assistant", ...said, reasoning_content: thinking };
    // Providers show a summary of the reasoning, and bill for all of it.
    const reasoning_tokens = thinking ? countTokens(thinking) * parent.random.int(2, 5) : 0;
    const input = countTokens([this.messages, this.tools]);
    const output = countTokens(said) + reasoning_tokens;
    // A prefix that was sent before is cached from 1,024 tokens on, in blocks of 128.
    const cached = this.cachable < 1024 ? 0 : Math.floor(Math.min(this.cachable, input) / 128) * 128;
    const usage = {
      prompt_tokens: input,
      completion_tokens: output,
      prompt_tokens_details: { cached_tokens: cached },
      completion_tokens_details: reasons ? { reasoning_tokens } : undefined,
    };
    const span = this.open(parent).set(responseAttributes(completionOf(name, reply, usage)));
    span
      .wait(firstTokenMs, firstTokenMs * (parent.random.chance(0.03) ? 12 : 2))
      .wait(output * msPerToken)
      .end();

    this.messages.push(reply);
    this.cachable = input;
    this.tokens.input += input;
    this.tokens.output += output;
    this.tokens.cached += cached;
    return span;
  }

  /** Records a call that the provider turns away, and the pause before the next try. */
  beRefused(parent: VirtualSpan): void {
    const span = this.open(parent).wait(60, 300);
    if (this.model.provider === "anthropic") span.fail("OverloadedError", "529 The model is overloaded").end();
    else span.fail("RateLimitError", `429 Too many requests for ${this.model.name}`).end();
    parent.wait(1000, 2000);
  }

  private open(parent: VirtualSpan): VirtualSpan {
    const { name, provider } = this.model;
    const attributes = { ...requestAttributes(name, this.messages, this.tools), "gen_ai.provider.name": provider };
    return parent.child(`chat ${name}`, attributes, SpanKind.CLIENT);
  }
}
