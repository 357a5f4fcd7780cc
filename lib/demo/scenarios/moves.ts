import type { Product } from "@/examples/support-agent/catalogue";
import type { Issue } from "@/examples/support-agent/shop";
import type { Call, Move } from "../script";

export function search(thinking: string, ...inputs: Call["input"][]): Move {
  return {
    thinking,
    text: "Let me see what we have.",
    calls: inputs.map((input) => ({ name: "product_search", input })),
  };
}

export function findIds(...products: Product[]): Move {
  const names = products.map(({ name }) => name);
  const thinking = `I only have ${names.length > 1 ? "names" : "a name"}, so I'll search for the catalogue id of the ${names.join(" and the ")}.`;
  return { ...search(thinking, ...names.map((query) => ({ query }))), text: "I'll look that up." };
}

export function details(id: string, thinking = `The id is ${id}. Its details should answer this.`): Move {
  return { thinking, calls: [{ name: "product_details", input: { product_id: id } }] };
}

export function compare(a: Product, b: Product): Move {
  return {
    thinking: `The ${a.name} is ${a.id} and the ${b.name} is ${b.id}. A table will make the differences easy to see.`,
    text: "I'll put them side by side.",
    calls: [{ name: "product_comparison", input: { product_a_id: a.id, product_b_id: b.id } }],
  };
}

export function track(...numbers: (number | string)[]): Move {
  return {
    thinking:
      numbers.length > 1
        ? "There are two parcels and neither lookup depends on the other, so I'll ask about both at once."
        : `The tracking number is ${numbers[0]}. I should get the carrier's latest scan before saying anything about dates.`,
    text: "One moment while I check with the carrier.",
    calls: numbers.map((tracking_number) => ({ name: "track_package", input: { tracking_number } })),
  };
}

export function discount(order_id: number | string, discount_code: string): Move {
  return {
    thinking: `The order is ${order_id} and the code is ${discount_code}. The shop will say whether it qualifies.`,
    text: "I'll try that code on your order.",
    calls: [{ name: "apply_discount_code", input: { order_id, discount_code } }],
  };
}

export function ticket(issue_type: Issue, thinking?: string): Move {
  return {
    thinking: thinking ?? `I can't settle this myself. It belongs with the support team, under "${issue_type}".`,
    text: "I'll bring in our support team.",
    calls: [{ name: "customer_support", input: { issue_type } }],
  };
}

export function during(outage: Call["outage"], move: Move): Move {
  return { ...move, calls: move.calls.map((call) => ({ ...call, outage })) };
}

export function again(thinking: string, { calls }: Move): Move {
  return { thinking, calls };
}
