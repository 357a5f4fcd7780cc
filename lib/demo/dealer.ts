import { PRODUCTS, type Product } from "@/examples/support-agent/catalogue";
import type { Order, Parcel } from "@/examples/support-agent/orders";
import type { Random } from "@/lib/stats/random";

/** Deals phrasings, products and orders like cards, so that neighbouring conversations do not look alike. */
export class Dealer {
  private readonly decks = new Map<string, number[]>();

  constructor(
    readonly random: Random,
    private readonly orders: Order[],
  ) {}

  /** Takes from the top third of the key's deck and puts it at the bottom, so nothing comes up again soon. */
  one<T>(key: string, list: readonly T[]): T {
    const deck = this.decks.get(key) ?? this.shuffled(list.length);
    this.decks.set(key, deck);
    const [position = 0] = deck.splice(this.random.int(0, Math.floor(deck.length / 3)), 1);
    deck.push(position);
    return list[position] as T;
  }

  private shuffled(length: number): number[] {
    const deck: number[] = [];
    for (let position = 0; position < length; position++) deck.splice(this.random.int(0, position), 0, position);
    return deck;
  }

  product(): Product {
    return this.one("product", PRODUCTS);
  }

  /** Two products of one kind. */
  rivals(): [Product, Product] {
    const first = this.product();
    return [first, this.random.pick(PRODUCTS.filter((other) => other.category === first.category && other !== first))];
  }

  /** Takes an order out of the pile, so that no other conversation is about it. */
  order(statuses: Parcel["status"][], fits: (product: Product) => boolean = () => true): Order {
    const order = this.random.pick(this.orders.filter((o) => statuses.includes(o.parcel.status) && fits(o.product)));
    this.orders.splice(this.orders.indexOf(order), 1);
    return order;
  }
}
