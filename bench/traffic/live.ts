import { random, times } from "@/lib/stats/random";
import { makeAgents } from "./agents";
import type { Span } from "./protobuf";
import { session } from "./session";

export const START_MS = Date.UTC(2026, 0, 1);

export type TrafficOptions = { seed: number; sessions: number; concurrency: number };

/**
 * The spans of many sessions on a virtual clock, in order of end time, as from a batch exporter. `concurrency` is
 * how many are open at once: at 400 a batch covers a few seconds and most traces straddle batches, and at 1 whole
 * conversations arrive together.
 */
export function* liveSpans({ seed, sessions, concurrency }: TrafficOptions): Generator<Span> {
  const agents = makeAgents(seed);
  const r = random(seed, 1);
  let started = 0;
  const open = (at: number): { head: Span; rest: Generator<Span, void> } => {
    const rest = session({ seed, index: started++, agents, startMs: at + r.int(0, 20_000) });
    return { rest, head: rest.next().value as Span };
  };
  const live = times(Math.min(concurrency, sessions), () => open(START_MS));
  while (live.length > 0) {
    const first = live.reduce((earliest, other) => (other.head.end < earliest.head.end ? other : earliest));
    yield first.head;
    const next = first.rest.next();
    if (!next.done) first.head = next.value;
    else live.splice(live.indexOf(first), 1, ...(started < sessions ? [open(first.head.end)] : []));
  }
}

/** 512 is the batch size of the OpenTelemetry SDKs. */
export function* inBatches(spans: Iterable<Span>, size = 512): Generator<Span[]> {
  const batch: Span[] = [];
  for (const span of spans) if (batch.push(span) === size) yield batch.splice(0);
  if (batch.length > 0) yield batch;
}
