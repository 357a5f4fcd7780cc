import { EventEmitter } from "node:events";
import { shared } from "@/lib/config/shared";
import { db } from "@/lib/db/client";

type Backlog = { spans: number; events: EventEmitter<{ grew: [] }> };

/** This process's running estimate of the spans that await assembly, so that admitting a request costs no query. */
export function backlog(): Backlog {
  return shared<Backlog>("backlog", () => ({ spans: 0, events: new EventEmitter() }));
}

export function addToBacklog(spans: number): void {
  backlog().spans += spans;
  backlog().events.emit("grew");
}

/** The exact figure over all replicas. */
export async function countBacklog(): Promise<number> {
  const [{ spans }] = await db().$queryRaw<[{ spans: number }]>`
    SELECT coalesce(sum(span_count), 0)::float8 AS spans FROM trace_changes`;
  backlog().spans = spans;
  return spans;
}
