import { times } from "@/lib/stats/random";
import type { Dealer } from "../dealer";
import { type Exchange, MISTAKES, type Scenario } from "../script";
import { GOODBYES, justTalk } from "./chat";
import * as delivery from "./delivery";
import * as discounts from "./discounts";
import { inAnotherLanguage } from "./languages";
import { making } from "./mistakes";
import * as shopping from "./shopping";
import { getSupport } from "./support";

const MAX_TURNS = 6;

const WEIGHTS: [Scenario, number][] = [
  [shopping.browse, 4],
  [shopping.browseByPrice, 2],
  [shopping.askAboutProduct, 6],
  [shopping.checkStock, 2],
  [shopping.compareProducts, 5],
  [shopping.kitOut, 1],
  [shopping.notSold, 1],
  [delivery.trackParcel, 4],
  [delivery.trackWithoutNumber, 2],
  [delivery.trackTwoParcels, 1],
  [delivery.mistypedNumber, 1],
  [delivery.carrierOutage, 1],
  [delivery.deliveredButMissing, 1],
  [discounts.applyCode, 3],
  [discounts.expiredCode, 1],
  [discounts.refusedCode, 1],
  [discounts.codeWithoutOrder, 1],
  [discounts.codeAndParcel, 1],
  [getSupport, 10],
  [justTalk, 2],
  [inAnotherLanguage, 6],
];
const OPENERS = WEIGHTS.flatMap(([scenario, weight]) => times(weight, () => scenario));

const AFTERTHOUGHTS = [
  shopping.askAboutProduct,
  shopping.browseByPrice,
  shopping.compareProducts,
  delivery.trackParcel,
  discounts.applyCode,
  getSupport,
];

function reword([first, ...rest]: Exchange[], change: (text: string) => string): Exchange[] {
  return first ? [{ ...first, user: change(first.user) }, ...rest] : [];
}

/** Some customers greet, and some never touch the shift key. */
function inOwnStyle(deal: Dealer, text: string): string {
  const roll = deal.random.next();
  if (roll < 0.1) return text.replace(/\b[A-Z](?![A-Z])/g, (letter) => letter.toLowerCase()).replace(/\.$/, "");
  return roll < 0.3 ? `${deal.one("greeting", ["Hi!", "Hello.", "Hey!", "Hi there.", "Hiya."])} ${text}` : text;
}

/**
 * What is said in one conversation: a matter, sometimes more, and sometimes a goodbye. Later matters have a dealer
 * of their own, so that they do not use up the openings, which lists show side by side.
 */
export function compose(deal: Dealer, later: Dealer, withMistake: boolean): Exchange[] {
  const opener = withMistake ? making(deal.one("mistake", MISTAKES)) : deal.one("opener", OPENERS);
  if (opener === inAnotherLanguage) return opener(deal);
  const exchanges = reword(opener(deal), (text) => inOwnStyle(deal, text));
  const afterthoughts = deal.random.pick([0, 0, 0, 0, 0, 0, 0, 1, 1, 3]);
  for (const next of times(afterthoughts, () => later.one("afterthought", AFTERTHOUGHTS))) {
    if (next === opener) continue;
    const link = later.one("link", ["One more thing.", "Thanks. Another question:", "OK. While I have you:"]);
    const more = reword(next(later), (text) => `${link} ${text}`);
    if (exchanges.length + more.length <= MAX_TURNS) exchanges.push(...more);
  }
  if (exchanges.length < MAX_TURNS && deal.random.chance(0.35)) exchanges.push(deal.random.pick(GOODBYES));
  return exchanges;
}
