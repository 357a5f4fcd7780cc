import { PRODUCTS, type Product } from "./catalogue";

const STATUSES = ["processing", "in_transit", "delivered", "out_for_delivery", "delayed"] as const;
const CITIES = [
  "Leipzig",
  "Lyon",
  "Utrecht",
  "Zaragoza",
  "Malmö",
  "Bologna",
  "Kraków",
  "Ghent",
  "Graz",
  "Cork",
  "Brno",
];

export type Parcel = {
  tracking_number: number;
  carrier: string;
  status: (typeof STATUSES)[number];
  last_scan: { city: string; hours_ago: number };
  days_to_delivery: number | null;
};

export type Order = { id: number; product: Product; parcel: Parcel };

function cycle<T>(list: readonly T[], index: number): T {
  return list[index % list.length] as T;
}

/** Orders 48001 to 49000, made by arithmetic so that they are the same on every run. */
export const ORDERS: Order[] = Array.from({ length: 1000 }, (_, index) => {
  const status = cycle(STATUSES, index);
  const days = { processing: 5, in_transit: 2 + (index % 3), delivered: null, out_for_delivery: 0, delayed: 6 };
  return {
    id: 48001 + index,
    product: cycle(PRODUCTS, index * 8),
    parcel: {
      tracking_number: 730_000_000 + ((index * 37_082_039) % 60_000_000),
      carrier: cycle(["Parcelwing", "Fernpost"], index),
      status,
      last_scan: { city: cycle(CITIES, index), hours_ago: status === "delayed" ? 50 + (index % 41) : 2 + (index % 9) },
      days_to_delivery: days[status],
    },
  };
});
