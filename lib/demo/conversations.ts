import { ORDERS } from "@/examples/support-agent/orders";
import { Shop } from "@/examples/support-agent/shop";
import { random, times } from "@/lib/stats/random";
import { calendar } from "./calendar";
import { Dealer } from "./dealer";
import { MODELS } from "./models";
import { type Played, play } from "./play";
import { NEW_PROMPT, OLD_PROMPT } from "./prompts";
import { compose } from "./scenarios/compose";
import type { Exchange } from "./script";

export const SEED = 1;
export const CONVERSATION_COUNT = 300;

const { fast, reasoning, large } = MODELS;

/** The new prompt gets no traffic at first, then half of it, then most. */
function newPromptShare(progress: number): number {
  return progress < 0.3 ? 0 : progress < 0.65 ? 0.5 : 0.85;
}

/**
 * The demo's conversations, oldest first, over the two weeks before `end`. Only their times depend on `end`: ids,
 * words and mistakes are always the same, so a conversation can be matched to its script by its session id.
 */
export function* demoConversations(end: number): Generator<Played> {
  const r = random(SEED, 0);
  const orders = [...ORDERS];
  const [deal, later, shop, timeOf] = [new Dealer(r, orders), new Dealer(r, orders), new Shop(), calendar(end)];
  // The last one is at the very end, so that a demo that has just been loaded looks alive.
  const arrivals = [...times(CONVERSATION_COUNT - 1, r.next).sort((a, b) => a - b), 1];
  const openings = new Set<string | undefined>();
  for (const [index, progress] of arrivals.entries()) {
    const prompt = r.chance(newPromptShare(progress)) ? NEW_PROMPT : OLD_PROMPT;
    const withMistake = r.chance(prompt.mistakeRate);
    let exchanges: Exchange[];
    do exchanges = compose(deal, later, withMistake);
    while (openings.has(exchanges[0]?.user));
    openings.add(exchanges[0]?.user);

    const channel = r.pick(["web", "web", "web", "app", "app", "messaging"]);
    const plan = {
      sessionId: `chat-${r.hex(10)}`,
      userId: `customer-${`${r.int(1, 900)}`.padStart(4, "0")}`,
      startedAt: timeOf(progress),
      model: deal.one("model", [fast, fast, reasoning, reasoning, large]),
      prompt,
      channel,
      environment: r.chance(0.05) ? "staging" : "production",
      guarded: channel === "messaging" || exchanges.some(({ flag }) => flag),
      exchanges,
    };
    yield play(plan, shop, random(SEED, index + 1));
  }
}
