import type { Order } from "@/examples/support-agent/orders";
import type { Dealer } from "../dealer";
import type { Scenario } from "../script";
import { again, during, ticket, track } from "./moves";

export function awaitedOrder(deal: Dealer): Order {
  return deal.order(["in_transit", "out_for_delivery", "delayed"]);
}

export function askWhere(
  deal: Dealer,
  { product: { name }, parcel }: Order,
  number = `${parcel.tracking_number}`,
): string {
  return deal.one("where", [
    `Where is my parcel? The tracking number is ${number}.`,
    `Any news on ${number}?`,
    `I'm waiting for my ${name}. Tracking says ${number} but the link shows nothing.`,
    `Will ${number} get here before the weekend? We leave on Saturday morning.`,
    `Can you check on a delivery for me: ${number}`,
    `When should I expect the ${name}? ${parcel.carrier} number ${number}.`,
    `I need to know which day to work from home for parcel ${number}.`,
    `${number} hasn't moved on the ${parcel.carrier} site. Is it stuck?`,
    `The ${name} is a birthday present and I'm getting nervous. Tracking ${number}.`,
    `Status of shipment ${number} please`,
    `Got a shipping email with ${number} in it and nothing since.`,
    `Has my ${name} left the depot yet? It's ${number}.`,
    `Just wondering how far along ${number} is.`,
    `${parcel.carrier} keeps changing the date for ${number}. What do you see on your side?`,
  ]);
}

export function askWhereVaguely(deal: Dealer, { product: { name } }: Order): string {
  return deal.one("where, vaguely", [
    `My ${name} still hasn't turned up.`,
    `I ordered the ${name} a while ago. Is it on its way?`,
    `How long does delivery usually take? I bought the ${name} last week.`,
    `Still no sign of the ${name} I paid for.`,
    `Could you find out what happened to my order? It was the ${name}.`,
    `Is there a delay on the ${name}? I expected it by now.`,
    `Chasing an order, one ${name}.`,
  ]);
}

export const trackParcel: Scenario = (deal) => {
  const order = awaitedOrder(deal);
  const first = { user: askWhere(deal, order), moves: [track(order.parcel.tracking_number)] };
  if (order.parcel.status !== "delayed") return [first];
  const user = deal.random.pick([
    "That's too late for my trip. Can somebody chase it?",
    "It's been sitting there for days. I think it's lost.",
  ]);
  return [
    first,
    { user, moves: [ticket("missing", "No scan for over two days is reason enough to have the team search for it.")] },
  ];
};

export const trackWithoutNumber: Scenario = (deal) => {
  const order = awaitedOrder(deal);
  const number = order.parcel.tracking_number;
  const ask = {
    user: askWhereVaguely(deal, order),
    thinking: "I can't look anything up without a tracking number, and I shouldn't guess one.",
    reply: "I can check that. Could you send me the nine-digit tracking number from your shipping email?",
  };
  const wrongNumber = {
    user: `Is it ${order.id}?`,
    reply: "That is the order number. The tracking number is longer, in the email titled *Your order is on its way*.",
  };
  const given = {
    user: deal.random.pick([`${number}`, `Found it: ${number}`, `It's ${number}.`]),
    moves: [track(number)],
  };
  return deal.random.chance(0.4) ? [ask, wrongNumber, given] : [ask, given];
};

export const trackTwoParcels: Scenario = (deal) => {
  const [a, b] = [awaitedOrder(deal).parcel.tracking_number, awaitedOrder(deal).parcel.tracking_number];
  const user = deal.one("two parcels", [
    `My order was split in two, ${a} and ${b}. Where are they?`,
    `Will ${a} and ${b} arrive on the same day?`,
    `Two parcels outstanding: ${a}, ${b}`,
    `I got two shipping emails and I'm confused. One says ${a}, the other ${b}.`,
  ]);
  return [{ user, moves: [track(a, b)] }];
};

export const mistypedNumber: Scenario = (deal) => {
  const order = awaitedOrder(deal);
  const number = order.parcel.tracking_number;
  const short = Math.floor(number / 10);
  return [
    {
      user: askWhere(deal, order, `${short}`),
      moves: [track(short)],
      thinking: "No match, and that number has only eight digits. One was probably lost in copying.",
      reply: `I can't find a parcel under ${short}. Our tracking numbers have nine digits and this has eight. Could you check it?`,
    },
    { user: `Sorry, I missed the last digit. ${number}`, moves: [track(number)] },
  ];
};

export const carrierOutage: Scenario = (deal) => {
  const order = awaitedOrder(deal);
  const lookup = track(order.parcel.tracking_number);
  const retry = again("That failure is on the carrier's side and may be brief. One more try is reasonable.", lookup);
  const user = askWhere(deal, order);
  if (deal.random.chance(0.6)) return [{ user, moves: [during(503, lookup), retry] }];
  const reply =
    "The carrier's tracking service isn't answering, so I can't see your parcel right now. Please try again in half an hour.";
  return [
    {
      user,
      moves: [during(504, lookup), during(504, retry)],
      thinking: "Two failures. I'll stop and be honest about it.",
      reply,
    },
  ];
};

export const deliveredButMissing: Scenario = (deal) => {
  const { product, parcel } = deal.order(["delivered"]);
  const number = parcel.tracking_number;
  const user = deal.one("not here", [
    `Tracking says ${number} was delivered but there's nothing at my door.`,
    `${parcel.carrier} claims they handed over my ${product.name}. They didn't. Number ${number}.`,
    `I was home all day and ${number} is marked as delivered?!`,
    `Neither of my neighbours has parcel ${number}, and it shows as delivered.`,
  ]);
  const report = ticket(
    "missing",
    "The carrier says delivered and the customer says not. The team has to open a search.",
  );
  const reply = (wording: string): string =>
    `I'm sorry. ${parcel.carrier} does show it as delivered in ${parcel.last_scan.city}, so I've reported it missing.\n\n${wording}`;
  return [{ user, moves: [track(number), report], reply }];
};
