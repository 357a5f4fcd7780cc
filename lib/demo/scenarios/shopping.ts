import { PRODUCTS, type Product } from "@/examples/support-agent/catalogue";
import { describe, euros } from "@/examples/support-agent/scripted/wording";
import type { Dealer } from "../dealer";
import type { Exchange, Scenario } from "../script";
import { compare, details, findIds, search } from "./moves";

const NEEDS: [category: string, budget: number, request: string][] = [
  ["tents", 400, "Which tent would you take on a week of wild camping in the Pyrenees? Up to €400."],
  ["tents", 200, "First camping trip next month and I need a tent for two, under €200."],
  ["tents", 320, "What tents do you have below €320?"],
  ["sleeping bags", 300, "I always sleep cold. What's the warmest sleeping bag I can get for €300?"],
  ["sleeping bags", 100, "My son needs a sleeping bag for scout camp, nothing over €100."],
  ["sleeping bags", 160, "Looking for a summer sleeping bag for bikepacking, budget around €160."],
  ["backpacks", 150, "Can you recommend a backpack for walking the Camino? €150 at most."],
  ["backpacks", 100, "I want a daypack that also works for commuting, under €100."],
  ["backpacks", 250, "Show me your backpacks, I can spend up to €250."],
  ["jackets", 300, "Going to Scotland and the forecast is grim. Best rain jacket under €300?"],
  ["jackets", 200, "Need a light jacket to keep in my bag, €200 tops."],
  ["boots", 160, "What walking boots would suit a beginner? I'd like to stay under €160."],
  ["boots", 250, "My boots finally gave up after nine years. What do you have up to €250?"],
  ["stoves", 120, "All I want is coffee on a summit. Any stoves under €120?"],
  ["stoves", 150, "We cook for four at campsites. Which stoves do you sell for €150 or less?"],
  ["headlamps", 50, "Birthday present for a trail runner: is there a good headlamp under €50?"],
  ["headlamps", 100, "I walk the dog in the dark all winter and need a headlamp. Under €100 please."],
];

function lookThrough(user: string, category: string, max_price: number): Exchange {
  const thinking = `They want ${category} for no more than ${euros(max_price)}. I'll filter on price so that I don't suggest anything out of reach.`;
  return { user, moves: [search(thinking, { query: category, category, max_price })] };
}

export const browse: Scenario = (deal) => {
  const [category, budget, request] = deal.one("need", NEEDS);
  const [a, b] = PRODUCTS.filter((p) => p.category === category && p.price <= budget && p.stock > 0);
  const exchanges = [lookThrough(request, category, budget)];
  if (a && deal.random.chance(0.6)) {
    const user = deal.random.pick([`Tell me more about the ${a.name}.`, `What are the specs of the ${a.name}?`]);
    exchanges.push({ user, moves: [details(a.id, `The search already gave me its id, ${a.id}.`)] });
  }
  if (a && b && deal.random.chance(0.6)) {
    exchanges.push({ user: `How does the ${a.name} compare with the ${b.name}?`, moves: [compare(a, b)] });
  }
  return exchanges;
};

export const browseByPrice: Scenario = (deal) => {
  const { category, price } = deal.product();
  const budget = Math.ceil(price / 50) * 50 + deal.random.pick([0, 10, 25]);
  const user = deal.one("by price", [
    `Any ${category} under €${budget}?`,
    `I have a €${budget} gift card. Which ${category} could I get with it?`,
    `What are your best-rated ${category} for up to ${budget} euros?`,
    `Our hiking club is buying ${category}, €${budget} each at most. Options?`,
    `${category} below ${budget}, in stock only`,
    `Could you list the ${category} you sell for less than €${budget}?`,
  ]);
  return [lookThrough(user, category, budget)];
};

type SpecQuestion = [spec: string, ask: (name: string) => string, answer: (value: string) => string];

const SPEC_QUESTIONS: SpecQuestion[] = [
  ["weight", (n) => `How heavy is the ${n}?`, (v) => `weighs **${v}**`],
  ["weight", (n) => `I'm counting grams for a thru-hike. What does the ${n} weigh?`, (v) => `comes in at **${v}**`],
  ["packed size", (n) => `How small does the ${n} pack? It has to fit in a pannier.`, (v) => `packs down to **${v}**`],
  ["seasons", (n) => `Could I use the ${n} in snow?`, (v) => `is a **${v}-season** tent; snow calls for four`],
  ["comfort rating", (n) => `What temperature is the ${n} good for?`, (v) => `is comfortable down to **${v}**`],
  ["fill", (n) => `Is the ${n} down or synthetic? I have a feather allergy.`, (v) => `has a **${v}** fill`],
  ["care", (n) => `Can the ${n} go in the washing machine?`, (v) => `has a care label that says **${v}**`],
  ["rain cover", (n) => `Does the ${n} come with a rain cover?`, (v) => `has its rain cover **${v}**`],
  ["back length", (n) => `I have a short torso. What back length is the ${n}?`, (v) => `fits a back of **${v}**`],
  ["waterproofing", (n) => `Just how waterproof is the ${n}?`, (v) => `is rated **${v}**`],
  ["fit", (n) => `I'm between sizes. How does the ${n} fit?`, (v) => `runs **${v}**`],
  ["sizes", (n) => `What sizes does the ${n} come in?`, (v) => `comes in **${v}**`],
  ["fuel", (n) => `Which gas do I need for the ${n}?`, (v) => `burns **${v}**`],
  ["boil time", (n) => `How fast does the ${n} boil water?`, (v) => `takes **${v}**`],
  ["battery life", (n) => `Will the ${n} last a whole night race?`, (v) => `runs for **${v}**`],
  ["charging", (n) => `What powers the ${n}, batteries or USB?`, (v) => `uses **${v}**`],
];

export function specQuestion(deal: Dealer): { product: Product; user: string; reply: string } {
  const [spec, ask, answer] = deal.one("spec", SPEC_QUESTIONS);
  const product = deal.random.pick(PRODUCTS.filter(({ specs }) => spec in specs));
  const stock = product.stock > 0 ? `It is in stock at ${euros(product.price)}.` : "It is sold out at the moment.";
  return {
    product,
    user: ask(product.name),
    reply: `The ${product.name} ${answer(product.specs[spec] ?? "")}. ${stock}`,
  };
}

export const askAboutProduct: Scenario = (deal) => {
  const { product, user, reply } = specQuestion(deal);
  return [{ user, moves: [findIds(product), details(product.id)], reply }];
};

export const checkStock: Scenario = (deal) => {
  const { id, name } = deal.product();
  const user = deal.one("stock", [
    `Is ${id} in stock?`,
    `The page for the ${name} (${id}) won't load. Can you give me the details?`,
    `A friend sent me item number ${id}. What is it, and what does it cost?`,
    `How many of the ${name} do you have left? Item ${id}.`,
    `Price and specs for ${id}, please.`,
  ]);
  return [{ user, moves: [details(id, "They gave the catalogue id, so there is no need to search.")] }];
};

export function askToCompare(deal: Dealer, { name: a }: Product, { name: b }: Product): string {
  return deal.one("compare", [
    `${a} or ${b}?`,
    `What's the difference between the ${a} and the ${b}?`,
    `I can't decide between the ${a} and the ${b}. Help!`,
    `Could you compare the ${a} with the ${b} for me?`,
    `My partner likes the ${a}, I prefer the ${b}. Settle it for us.`,
    `Which is better value, the ${a} or the ${b}?`,
    `${a} vs ${b}, mainly on weight and price`,
    `I've narrowed it down to the ${a} and the ${b}. How do they stack up?`,
    `A review said to skip the ${a} and get the ${b}. Is that fair?`,
  ]);
}

export const compareProducts: Scenario = (deal) => {
  const [a, b] = deal.rivals();
  return [{ user: askToCompare(deal, a, b), moves: [findIds(a, b), compare(a, b)] }];
};

export const kitOut: Scenario = (deal) => {
  const [user, ...kinds] = deal.one("kit", [
    ["Going to my first festival and I own nothing. I need a tent and a sleeping bag.", "tents", "sleeping bags"],
    ["Packing for Iceland: what jackets and boots do you have?", "jackets", "boots"],
    ["Putting together a power-cut kit. Headlamps and stoves?", "headlamps", "stoves"],
    [
      "The airline lost my bag. I need a backpack, a jacket and a headlamp by next week.",
      "backpacks",
      "jackets",
      "headlamps",
    ],
    ["Our daughter's school expedition list says boots and a backpack. What have you got?", "boots", "backpacks"],
    ["We just bought a camper van and need a stove and sleeping bags.", "stoves", "sleeping bags"],
  ] as const);
  const searches = kinds.map((category) => ({ query: category, category }));
  const section = (result: string, index: number): string =>
    `### Our ${kinds[index]}\n\n${describe("product_search", result).replace("Here is what we have:\n\n", "")}`;
  const moves = [search(`That is ${kinds.length} separate searches, and they can run together.`, ...searches)];
  return [{ user, moves, reply: (_, results) => results.map(section).join("\n\n") }];
};

export const notSold: Scenario = (deal) => {
  const [user, query] = deal.one("not sold", [
    ["Do you sell kayaks?", "kayaks"],
    ["I'm after a pair of trekking poles.", "trekking poles"],
    ["Have you got a water filter that works on glacier melt?", "water filter"],
    ["Where are the hammocks on your site?", "hammocks"],
    ["Do you stock crampons?", "crampons"],
  ] as const);
  const reply = `I'm sorry, I found no ${query} in our range. We sell tents, sleeping bags, backpacks, jackets, boots, stoves and headlamps.`;
  const moves = [search(`I'm not sure that we carry ${query}, so I'll search.`, { query })];
  return [{ user, moves, thinking: "No results. Better to say so than to push something unrelated.", reply }];
};
