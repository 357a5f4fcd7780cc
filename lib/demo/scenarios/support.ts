import type { Order } from "@/examples/support-agent/orders";
import type { Issue } from "@/examples/support-agent/shop";
import type { Dealer } from "../dealer";
import type { Exchange, Scenario } from "../script";
import { again, during, ticket } from "./moves";

type Complaint = [issue: Issue, category: string | null, words: (name: string, order: number) => string];

const COMPLAINTS: Complaint[] = [
  ["return", null, (n) => `I'd like to return the ${n}. It's unused and still in the box.`],
  ["return", null, (n, o) => `Our trip is cancelled, so the ${n} has to go back. Order ${o}.`],
  ["return", null, (n) => `I was given the ${n} as a present but already own one. Can I get a refund?`],
  ["return", "jackets", (n) => `The ${n} is a lot more orange than in the photos. How do returns work?`],
  ["exchange", "boots", (n) => `The ${n} pinches at the toes. Can I swap for a 43?`],
  ["exchange", "jackets", (n) => `I need the ${n} one size up, the sleeves are too short.`],
  ["exchange", "boots", (_, o) => `I ordered a 39 and you sent a 37 (order ${o}).`],
  ["damaged", "tents", (n) => `Just unpacked the ${n} and one of the poles is bent.`],
  ["damaged", "sleeping bags", (n) => `My new ${n} has a tear along the seam and the filling is coming out.`],
  ["damaged", "stoves", (n, o) => `The box for order ${o} was crushed and the ${n} is dented.`],
  ["damaged", "headlamps", (n) => `The lens on the ${n} was cracked when it arrived.`],
  ["warranty", "tents", (n) => `Woke up in a puddle. The ${n} leaks at the seams after four nights of use.`],
  ["warranty", "backpacks", (n) => `The hip belt buckle on my ${n} snapped. I've had it eight months.`],
  ["warranty", "headlamps", (n) => `My ${n} flickers and then switches itself off.`],
  ["warranty", "boots", (n) => `The sole is peeling off my ${n} after one season. Is that covered?`],
  ["warranty", "jackets", (n) => `The main zip of the ${n} has split. Do you do repairs?`],
  ["billing", null, (_, o) => `I've been charged twice for order ${o}.`],
  ["billing", null, (n) => `I sent the ${n} back three weeks ago and still have no refund.`],
  ["billing", null, (n) => `My card statement shows €20 more than the price of the ${n}. Why?`],
  ["order_change", null, (_, o) => `Order ${o} is going to my old flat! Can you change the address?`],
  ["order_change", null, (n, o) => `Please cancel ${o}, I clicked on the ${n} by accident.`],
  ["order_change", null, (n) => `I meant to order one ${n}, not two.`],
  ["account", null, (_, o) => `The password reset email never arrives, so I can't see order ${o}.`],
  ["account", null, (_, o) => `I placed order ${o} as a guest. Can you move it to my account?`],
];

const SYMPATHY: Partial<Record<Issue, string>> = {
  damaged: "I'm sorry that it reached you like that.",
  warranty: "That shouldn't happen, and I'm sorry.",
  billing: "I'm sorry about the worry.",
};

const FOLLOW_UPS: Partial<Record<Issue, Exchange>> = {
  return: {
    user: "Do I have to pay for the postage?",
    reply:
      "No, returns are free. Once the team writes to you:\n\n1. Print the label in their email.\n2. Pack the item with its tags.\n3. Hand it in at any parcel shop.",
  },
  exchange: {
    user: "Do I have to wait until you get the first one back?",
    reply: "No. The new size ships as soon as the carrier scans your return.",
  },
  damaged: {
    user: "Where do I send the photo?",
    reply: "Just attach it to your answer to the team's email. One of the damage and one of the box is ideal.",
  },
  warranty: {
    user: "I don't have the receipt any more, is that a problem?",
    thinking: "The policy text doesn't mention receipts, so I shouldn't promise anything.",
    reply:
      "I can't say for certain. Mention it when the team writes, along with the email address that you ordered with.",
  },
  billing: {
    user: "And how long until I see the money?",
    reply: "Within five working days of the team confirming it, on the payment method that you used.",
  },
};

export function complaint(deal: Dealer, issues?: Issue[]): { issue: Issue; order: Order; user: string } {
  const fitting = COMPLAINTS.filter(([issue]) => !issues || issues.includes(issue));
  const [issue, category, words] = deal.one(`complaint ${issues}`, fitting);
  const order = deal.order(
    [issue === "order_change" ? "processing" : "delivered"],
    (p) => !category || p.category === category,
  );
  return { issue, order, user: words(order.product.name, order.id) };
}

export const getSupport: Scenario = (deal) => {
  const { issue, user } = complaint(deal);
  const handOver = ticket(issue);
  const retry = again("The help desk failed before it made a ticket, so trying again won't make two.", handOver);
  const moves = deal.random.chance(0.08) ? [during(502, handOver), retry] : [handOver];
  const first: Exchange = {
    user,
    moves,
    reply: (wording) => `${SYMPATHY[issue] ?? "I can help with that."} ${wording}`,
  };
  const followUp = FOLLOW_UPS[issue];
  return followUp && deal.random.chance(0.5) ? [first, followUp] : [first];
};
