import { AGENT_NAME, agentAttributes, toolAttributes } from "@/examples/support-agent/attributes";
import type { ToolCall } from "@/examples/support-agent/model";
import { toolCall } from "@/examples/support-agent/scripted/completion";
import { describe } from "@/examples/support-agent/scripted/wording";
import type { Shop } from "@/examples/support-agent/shop";
import { runTool, TOOL_DEFINITIONS } from "@/examples/support-agent/tools";
import type { Random } from "@/lib/stats/random";
import { type Model, Thread, type Tokens } from "./models";
import { PROMPT_NAME, type Prompt } from "./prompts";
import { WEAK_REPLIES } from "./scenarios/chat";
import type { Call, Exchange, Mistake, Move } from "./script";
import { callServices } from "./services";
import { screen, triage } from "./side-calls";
import { VirtualSpan, type VirtualTrace } from "./virtual-span";

/** Everything about a conversation that is settled before it is played. */
export type Plan = {
  sessionId: string;
  userId: string;
  startedAt: number;
  model: Model;
  prompt: Prompt;
  channel: string;
  environment: string;
  guarded: boolean;
  exchanges: Exchange[];
};

/** `output` is what the model was sent: JSON, or `Error: ` and the cause. */
export type PlayedCall = Call & { output: string; failed: boolean; thinking?: string; text?: string };

export type PlayedTurn = {
  user: string;
  calls: PlayedCall[];
  reply: string;
  mistake?: Mistake;
  /** A first reply, which the customer had regenerated */
  discarded?: string;
  /** The first model call failed and was tried again */
  retried: boolean;
};

/** The traces of a conversation, beside what they ought to be read as. */
export type Played = { plan: Plan; turns: PlayedTurn[]; tokens: Tokens; traces: VirtualTrace[] };

type Stage = Played & { random: Random; shop: Shop; thread: Thread };

/** Runs a plan through the example's tools on a virtual clock: a trace for each turn. */
export function play(plan: Plan, shop: Shop, random: Random): Played {
  const played: Played = { plan, turns: [], tokens: { input: 0, output: 0, cached: 0 }, traces: [] };
  const thread = new Thread(plan.model, plan.prompt.text, TOOL_DEFINITIONS, played.tokens);
  for (const exchange of plan.exchanges) played.turns.push(playTurn({ ...played, random, shop, thread }, exchange));
  return played;
}

function playTurn(stage: Stage, exchange: Exchange): PlayedTurn {
  const { random, thread, plan } = stage;
  const { user, moves = [], mistake } = exchange;
  thread.messages.push({ role: "user", content: user });

  const regenerable = moves.some(({ text }) => text) && !mistake;
  const discarded = regenerable && random.chance(0.025) ? random.pick(WEAK_REPLIES) : undefined;
  if (discarded) {
    const first = openTurn(stage, 0);
    thread.say(first, { content: discarded });
    thread.messages.pop();
    first.end();
  }

  const agent = openTurn(stage, discarded ? 0 : user.length);
  if (plan.guarded) screen(agent, exchange, stage.tokens);
  const retried = random.chance(0.02);
  if (retried) thread.beRefused(agent);
  const rounds = moves.map((move) => playMove(stage, agent, move, user));
  const last = rounds.at(-1) ?? [];
  const wording = last.map(({ name, output }) => describe(name, output)).join("\n\n");
  const outputs = last.map(({ output }) => output);
  const reply = typeof exchange.reply === "function" ? exchange.reply(wording, outputs) : (exchange.reply ?? wording);
  thread.say(agent, { content: reply, reasoning_content: exchange.thinking });
  agent.end();
  return { user, calls: rounds.flat(), reply, mistake, discarded, retried };
}

function openTurn({ plan, traces, random }: Stage, typedCharacters: number): VirtualSpan {
  const previous = traces.at(-1)?.root;
  const start = previous ? previous.now + random.skewed(3000, 25_000) + typedCharacters * 200 : plan.startedAt;
  const root = new VirtualSpan(random, `invoke_agent ${AGENT_NAME}`, start, {
    ...agentAttributes(plan.sessionId, plan.userId),
    "gen_ai.prompt.name": PROMPT_NAME,
    "gen_ai.prompt.version": plan.prompt.version,
    metadata: JSON.stringify({ scripted: true, channel: plan.channel }),
  });
  const resource = {
    "service.name": "support-agent",
    "service.version": plan.prompt.release,
    "deployment.environment.name": plan.environment,
  };
  traces.push({ resource, root });
  return root;
}

function playMove(stage: Stage, agent: VirtualSpan, move: Move, user: string): PlayedCall[] {
  const { random, thread } = stage;
  const { provider, chattiness, reasons } = thread.model;
  const prefix = provider === "anthropic" ? "toolu" : "call";
  const calls = move.calls.map((call) => ({
    call,
    sent: toolCall(`${prefix}_${random.token(24)}`, call.name, call.input),
  }));
  const text = random.chance(chattiness) ? move.text : undefined;
  thread.say(agent, { content: text, reasoning_content: move.thinking, tool_calls: calls.map(({ sent }) => sent) });

  const running = calls.map((one) => ({
    ...one,
    span: agent.child(`execute_tool ${one.call.name}`, toolAttributes(one.sent)),
  }));
  return running.map(({ call, sent, span }, index) => {
    const output = execute(stage, span, call, sent, user);
    thread.messages.push({ role: "tool", tool_call_id: sent.id, content: output });
    const said = index === 0 && { text, thinking: reasons ? move.thinking : undefined };
    return { ...call, ...said, output, failed: span.error !== undefined };
  });
}

function execute({ shop, tokens }: Stage, span: VirtualSpan, call: Call, sent: ToolCall, user: string): string {
  try {
    callServices(span, call);
    const result = runTool(shop, sent);
    if (call.name === "customer_support") triage(span, JSON.parse(result), user, tokens);
    span.set({ "gen_ai.tool.call.result": result });
    return result;
  } catch (thrown) {
    const { name, message } = thrown as Error;
    span.fail(name, message);
    return `Error: ${message}`;
  } finally {
    span.end();
  }
}
