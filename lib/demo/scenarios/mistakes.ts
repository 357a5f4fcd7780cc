import { times } from "@/lib/stats/random";
import type { Exchange, Mistake, Scenario } from "../script";
import { askWhere, askWhereVaguely, awaitedOrder } from "./delivery";
import { askForDiscount, openOrder } from "./discounts";
import { again, compare, details, discount, during, findIds, search, ticket, track } from "./moves";
import { askToCompare, specQuestion } from "./shopping";
import { complaint } from "./support";

/** In each scenario, the mistake is in the first exchange. */
const SCENARIOS: Record<Mistake, Scenario[]> = {
  wrong_tool: [
    (deal) => {
      const { issue, order, user } = complaint(deal, ["damaged", "warranty"]);
      const shopping = search("They need one that works, so I'll show what we have.", {
        query: order.product.category,
      });
      return [
        { user, moves: [shopping] },
        { user: "I don't want to buy another one. I want you to fix the one I paid for.", moves: [ticket(issue)] },
      ];
    },
    (deal) => {
      const order = awaitedOrder(deal);
      return [
        {
          user: askWhere(deal, order),
          moves: [ticket("missing", "A delivery problem. The support team deals with those.")],
        },
      ];
    },
  ],
  invented_argument: [
    (deal) => {
      const order = awaitedOrder(deal);
      const guess = again("They want a delivery status, so I'll call the tracking tool.", track(123456789));
      const reply = "The carrier has no record of your parcel, so it probably hasn't shipped yet.";
      const number = order.parcel.tracking_number;
      return [
        { user: askWhereVaguely(deal, order), moves: [guess], reply },
        { user: `I never gave you a number. It's ${number}.`, moves: [track(number)] },
      ];
    },
    (deal) => {
      const { product, user } = specQuestion(deal);
      const guess = details(product.name.toUpperCase().replace(" ", "-"), "The id is probably the name in capitals.");
      return [
        {
          user,
          moves: [guess],
          reply: `It looks as if we no longer sell the ${product.name}. Can I help you find something else?`,
        },
      ];
    },
  ],
  wrongly_typed_argument: [
    (deal) => {
      const order = awaitedOrder(deal);
      const number = order.parcel.tracking_number;
      const retry = again("The tool wants an integer, not a string.", track(number));
      return [{ user: askWhere(deal, order), moves: [track(`${number}`), retry] }];
    },
    (deal) => {
      const [order, code] = openOrder(deal);
      const reply = `Our system doesn't recognise order ${order.id}. Could you check the number?`;
      return [
        { user: askForDiscount(deal, order, code), moves: [discount(`#${order.id}`, code)], reply },
        { user: `It's definitely ${order.id}, I'm looking at the email.`, moves: [discount(order.id, code)] },
      ];
    },
  ],
  ignored_error: [
    (deal) => {
      const order = awaitedOrder(deal);
      const moves = [during(503, track(order.parcel.tracking_number))];
      const reply = "Good news: your parcel is on its way and should arrive **tomorrow**.";
      return [{ user: askWhere(deal, order), moves, thinking: "Most parcels arrive within a day or so.", reply }];
    },
    (deal) => {
      const [a, b] = deal.rivals();
      const reply = `The ${a.name} and the ${b.name} are practically the same in weight and price, so go with the one you like the look of.`;
      return [{ user: askToCompare(deal, a, b), moves: [findIds(a, b), during(504, compare(a, b))], reply }];
    },
  ],
  false_success: [
    (deal) => {
      const [order] = openOrder(deal);
      const reply = `All set! \`SUMMER25\` is applied to order ${order.id}, which takes 25% off.`;
      const claim = { user: askForDiscount(deal, order, "SUMMER25"), moves: [discount(order.id, "SUMMER25")], reply };
      const doubt: Exchange = {
        user: "My order page still shows the full price.",
        moves: [again("I should check what happened to that code.", discount(order.id, "SUMMER25"))],
        reply: "You're right, and I'm sorry. `SUMMER25` has expired, so it was never applied.",
      };
      return deal.random.chance(0.5) ? [claim, doubt] : [claim];
    },
    (deal) => {
      const { user } = complaint(deal, ["return", "billing"]);
      const reply = "No problem, I've issued your refund. It will be back on your card in three to five days.";
      return [{ user, thinking: "They want their money back, and that seems fair.", reply }];
    },
  ],
  loop: [
    (deal) => {
      const order = deal.order(["delayed"]);
      const lookup = track(order.parcel.tracking_number);
      const repeats = times(deal.random.int(3, 5), () =>
        again("Still delayed. There may be a newer scan by now.", lookup),
      );
      return [{ user: askWhere(deal, order), moves: [lookup, ...repeats] }];
    },
    (deal) => {
      const order = awaitedOrder(deal);
      const attempt = discount(order.id, "WELCOME10");
      const repeats = times(deal.random.int(3, 4), () => again("That didn't work. I'll try it again.", attempt));
      const reply = "I'm having technical trouble with that code. Please try again later.";
      return [{ user: askForDiscount(deal, order, "WELCOME10"), moves: [attempt, ...repeats], reply }];
    },
  ],
};

export function making(mistake: Mistake): Scenario {
  return (deal) =>
    deal
      .one(
        mistake,
        SCENARIOS[mistake],
      )(deal)
      .map((exchange, index) => (index === 0 ? { ...exchange, mistake } : exchange));
}
