import type { Page } from "@/components/api/client";

export type Identified = { id: string };

/** The rows on screen. They keep their order until the reader asks for newer ones. */
export type Held<Row> = Page<Row> & { url: string; head: Page<Row> };

export function hold<Row>(url: string, head: Page<Row>): Held<Row> {
  return { ...head, url, head };
}

/** Takes in a fresh first page: rows on screen change in place, and nothing is added, removed or moved. */
export function refresh<Row extends Identified>(held: Held<Row>, head: Page<Row>): Held<Row> {
  const fresh = new Map(head.data.map((row) => [row.id, row]));
  const nothingLeft = head.next_cursor === null && !held.data.some((row) => fresh.has(row.id));
  if (held.data.length === 0 || nothingLeft) return hold(held.url, head);
  return { ...held, head, data: held.data.map((row) => fresh.get(row.id) ?? row) };
}

export function append<Row extends Identified>(held: Held<Row>, page: Page<Row>): Held<Row> {
  const shown = new Set(held.data.map((row) => row.id));
  return {
    ...held,
    next_cursor: page.next_cursor,
    data: [...held.data, ...page.data.filter(({ id }) => !shown.has(id))],
  };
}

/** How many rows wait to be shown. The total also counts those that arrived beyond the first page. */
export function waiting<Row extends Identified>(held: Held<Row>): number {
  const shown = new Set(held.data.map((row) => row.id));
  return Math.max(held.head.data.filter(({ id }) => !shown.has(id)).length, held.head.total - held.total);
}
