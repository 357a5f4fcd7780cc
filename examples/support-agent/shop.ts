import { PRODUCTS, type Product } from "./catalogue";
import { ORDERS, type Parcel } from "./orders";

export const CODES: Record<string, { percent: number; minimum: number; expired?: true }> = {
  WELCOME10: { percent: 10, minimum: 0 },
  TRAIL15: { percent: 15, minimum: 100 },
  SUMMIT20: { percent: 20, minimum: 250 },
  SUMMER25: { percent: 25, minimum: 0, expired: true },
};

export const POLICIES = {
  return: "Unused items can be returned free of charge within 30 days of delivery.",
  exchange: "Exchanges are free, and the new size ships as soon as the carrier scans the return.",
  damaged: "Items that arrive damaged are replaced or refunded once we have a photo.",
  warranty: "Faults in materials or workmanship are repaired or replaced for two years.",
  missing: "We open a search with the carrier, and send a replacement if it finds nothing in three days.",
  billing: "A wrong charge is refunded to the original payment method within five working days.",
  order_change: "An order can be changed or cancelled until it leaves the warehouse.",
  account: "Account changes are confirmed by email before they take effect.",
};

export type Issue = keyof typeof POLICIES;
export type Search = { query: string; category?: string; min_price: number; max_price?: number };
export type Listing = Pick<Product, "id" | "name" | "price" | "rating"> & { in_stock: boolean };
export type Discount = { order_id: number; discount_code: string; saved: number; new_total: number };
export type Ticket = { ticket_id: string; issue_type: Issue; reply_within_hours: number; policy: string };

/** A made-up shop, in memory. What it refuses, it throws. */
export class Shop {
  private readonly discounted = new Set<number>();
  private tickets = 5200;

  product(id: string): Product {
    const product = PRODUCTS.find((candidate) => candidate.id === id);
    if (!product) throw new Error(`No product has the id "${id}"`);
    return product;
  }

  search({ query, category, min_price, max_price = Infinity }: Search): Listing[] {
    const words = query.toLowerCase().match(/[a-z]{4,}/g) ?? [];
    return PRODUCTS.filter((product) => !category || product.category === category.toLowerCase())
      .filter((product) => words.some((word) => `${product.name} ${product.category}`.toLowerCase().includes(word)))
      .filter(({ price }) => price >= min_price && price <= max_price)
      .sort((a, b) => b.rating - a.rating)
      .map(({ id, name, price, rating, stock }) => ({ id, name, price, rating, in_stock: stock > 0 }));
  }

  track(trackingNumber: number): Parcel {
    const order = ORDERS.find(({ parcel }) => parcel.tracking_number === trackingNumber);
    if (!order) throw new Error(`No parcel has the tracking number ${trackingNumber}`);
    return order.parcel;
  }

  applyDiscount(orderId: number, code: string): Discount {
    const order = ORDERS.find(({ id }) => id === orderId);
    const offer = CODES[code.toUpperCase()];
    if (!order) throw new Error(`Order ${orderId} does not exist`);
    if (!offer) throw new Error(`${code} is not one of our codes`);
    if (offer.expired) throw new Error(`${code} has expired`);
    if (order.parcel.status !== "processing") throw new Error(`Order ${orderId} has already shipped`);
    if (order.product.price < offer.minimum) throw new Error(`${code} needs an order of at least €${offer.minimum}`);
    if (this.discounted.has(orderId)) throw new Error(`Order ${orderId} already has a discount`);
    this.discounted.add(orderId);
    const { price } = order.product;
    const [saved, new_total] = [(price * offer.percent) / 100, (price * (100 - offer.percent)) / 100];
    return { order_id: orderId, discount_code: code, saved, new_total };
  }

  openTicket(issue: string): Ticket {
    if (!Object.hasOwn(POLICIES, issue)) {
      throw new Error(`Unknown issue type "${issue}". Use one of: ${Object.keys(POLICIES).join(", ")}`);
    }
    const issue_type = issue as Issue;
    const reply_within_hours = ["missing", "billing", "order_change"].includes(issue) ? 4 : 24;
    return { ticket_id: `T-${++this.tickets}`, issue_type, reply_within_hours, policy: POLICIES[issue_type] };
  }
}
