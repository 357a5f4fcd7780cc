import type { Product } from "../catalogue";
import type { Parcel } from "../orders";
import type { Discount, Listing, Ticket } from "../shop";

export function euros(amount: number): string {
  return `€${Number.isInteger(amount) ? amount : amount.toFixed(2)}`;
}

function search({ results }: { results: Listing[] }): string {
  const [best] = results.filter((listing) => listing.in_stock);
  if (!best) return "I found nothing in stock that fits. Would you like me to widen the search?";
  if (results.length === 1)
    return `One fits: the **${best.name}** at ${euros(best.price)}, rated ${best.rating.toFixed(1)} out of 5.`;
  const lines = results.map(
    ({ name, price, rating, in_stock }) =>
      `- **${name}**: ${euros(price)}, rated ${rating.toFixed(1)}${in_stock ? "" : " (sold out)"}`,
  );
  return `Here is what we have:\n\n${lines.join("\n")}\n\nOf those in stock, customers rate the ${best.name} highest.`;
}

function details({ name, price, stock, specs }: Product): string {
  const lines = Object.entries(specs).map(([spec, value]) => `- ${capitalise(spec)}: ${value}`);
  const availability = stock > 0 ? `we have ${stock} in stock` : "it is sold out at the moment";
  return `The **${name}** costs ${euros(price)}, and ${availability}.\n\n${lines.join("\n")}`;
}

function comparison({ a, b }: { a: Product; b: Product }): string {
  const rows = [
    ["", a.name, b.name],
    ["---", "---", "---"],
    ["Price", euros(a.price), euros(b.price)],
    ...Object.keys(a.specs).map((spec) => [capitalise(spec), a.specs[spec], b.specs[spec] ?? "n/a"]),
    ["Rating", a.rating.toFixed(1), b.rating.toFixed(1)],
  ];
  const [cheap, dear] = a.price <= b.price ? [a, b] : [b, a];
  const rated = cheap.rating >= dear.rating ? "and is rated at least as well" : `but the ${dear.name} is rated higher`;
  const verdict = `The **${cheap.name}** saves you ${euros(dear.price - cheap.price)}, ${rated}.`;
  return `${rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n\n${verdict}`;
}

function parcel({ tracking_number, carrier, status, last_scan, days_to_delivery: days }: Parcel): string {
  const scan = `in ${last_scan.city} ${last_scan.hours_ago} hours ago`;
  return {
    processing: `Parcel ${tracking_number} is still being packed. It should reach you in about **${days} days**.`,
    in_transit: `Parcel ${tracking_number} is on its way. ${carrier} scanned it ${scan} and expects to deliver it in **${days} days**.`,
    out_for_delivery: `Parcel ${tracking_number} went onto a ${carrier} van ${scan}, so it should arrive **today**.`,
    delayed: `I'm sorry, parcel ${tracking_number} is delayed. ${carrier} last scanned it ${scan} and now expects to deliver it in **${days} days**.`,
    delivered: `${carrier} shows parcel ${tracking_number} as **delivered** ${scan}.`,
  }[status];
}

function discount({ order_id, discount_code, saved, new_total }: Discount): string {
  return `Done: \`${discount_code}\` takes ${euros(saved)} off order ${order_id}. Your new total is **${euros(new_total)}**.`;
}

function ticket({ ticket_id, reply_within_hours, policy }: Ticket): string {
  return `${policy} I've opened ticket **${ticket_id}**, and the team will email you within ${reply_within_hours} hours.`;
}

function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Puts what a tool returned into words. The result is the JSON text, or the error, that the model was sent. */
export function describe(tool: string, result: string): string {
  if (result.startsWith("Error: ")) return `I'm sorry, that did not go through. ${result.slice("Error: ".length)}.`;
  const value = JSON.parse(result);
  if (tool === "product_search") return search(value);
  if (tool === "product_details") return details(value);
  if (tool === "product_comparison") return comparison(value);
  if (tool === "track_package") return parcel(value);
  if (tool === "apply_discount_code") return discount(value);
  return ticket(value);
}
