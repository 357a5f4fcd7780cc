import type { Order } from "@/examples/support-agent/orders";
import type { Dealer } from "../dealer";
import type { Scenario } from "../script";
import { awaitedOrder } from "./delivery";
import { discount, track } from "./moves";

/** An order that can still take a discount, with the best code that it qualifies for. */
export function openOrder(deal: Dealer): [Order, string] {
  const order = deal.order(["processing"]);
  const { price } = order.product;
  return [order, price >= 250 ? "SUMMIT20" : price >= 130 ? "TRAIL15" : "WELCOME10"];
}

export function askForDiscount(deal: Dealer, { id, product: { name } }: Order, code: string): string {
  return deal.one("discount", [
    `I forgot to enter ${code} at checkout. Can you add it to order ${id}?`,
    `Please apply ${code} to ${id}.`,
    `Your newsletter with ${code} arrived right after I ordered the ${name}. Too late? Order ${id}.`,
    `The coupon box did nothing when I typed ${code}. My order number is ${id}.`,
    `Order ${id}, code ${code}. Can you sort that out?`,
    `A friend gave me the code ${code}. Does it work on order ${id}?`,
    `I paid full price for the ${name} (order ${id}) and then found ${code} on a flyer.`,
    `Is it possible to use a voucher after paying? It's ${code}, for order ${id}.`,
    `My confirmation for ${id} doesn't show the ${code} discount.`,
    `Would you mind trying ${code} on my ${name} order? The number is ${id}.`,
    `Checkout crashed and my ${code} code got dropped from order ${id}.`,
  ]);
}

export const applyCode: Scenario = (deal) => {
  const [order, code] = openOrder(deal);
  const applied = { user: askForDiscount(deal, order, code), moves: [discount(order.id, code)] };
  if (code === "WELCOME10" || deal.random.chance(0.6)) return [applied];
  const reply = `That one was refused: order ${order.id} already has a discount, and codes can't be combined. \`${code}\` saves you more anyway.`;
  return [applied, { user: "Can I put WELCOME10 on top of that?", moves: [discount(order.id, "WELCOME10")], reply }];
};

export const expiredCode: Scenario = (deal) => {
  const [order, code] = openOrder(deal);
  return [
    {
      user: askForDiscount(deal, order, "SUMMER25"),
      moves: [discount(order.id, "SUMMER25")],
      thinking: "The code has expired. I shouldn't offer another one myself, but they may have one.",
      reply: "I'm sorry, `SUMMER25` has expired. If you have another code, I can try it before the order ships.",
    },
    {
      user: deal.random.pick([`Ah. What about ${code}?`, `Shame. Try ${code} then.`]),
      moves: [discount(order.id, code)],
    },
  ];
};

export const refusedCode: Scenario = (deal) => {
  const small = deal.random.chance(0.5);
  const order = small ? deal.order(["processing"], ({ price }) => price < 250) : awaitedOrder(deal);
  const code = small ? "SUMMIT20" : "WELCOME10";
  return [{ user: askForDiscount(deal, order, code), moves: [discount(order.id, code)] }];
};

export const codeWithoutOrder: Scenario = (deal) => {
  const [{ id, product }, code] = openOrder(deal);
  const user = deal.one("code only", [
    `How do I use the code ${code} on something I already bought?`,
    `I have a voucher, ${code}, for the ${product.name} I ordered this morning.`,
    `Is ${code} still valid? I've just placed an order without it.`,
  ]);
  const reply = "I can add it as long as the order hasn't shipped. What is your five-digit order number?";
  return [
    { user, thinking: "I have the code but no order number, so I need to ask.", reply },
    { user: `${id}`, moves: [discount(id, code)] },
  ];
};

export const codeAndParcel: Scenario = (deal) => {
  const [{ id }, code] = openOrder(deal);
  const number = awaitedOrder(deal).parcel.tracking_number;
  const user = deal.one("two things", [
    `Two things: add ${code} to order ${id}, and tell me where parcel ${number} is.`,
    `Where has ${number} got to? And while you're at it, could you put ${code} on my new order ${id}?`,
    `I have one order on the way (${number}) and a new one, ${id}, that should have had ${code}. Can you check both?`,
  ]);
  const calls = [...discount(id, code).calls, ...track(number).calls];
  return [
    {
      user,
      moves: [{ thinking: "Two unrelated requests, so both calls can go at once.", text: "I'll do both now.", calls }],
    },
  ];
};
