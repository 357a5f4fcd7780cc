import { strictEqual } from "node:assert";
import type { SpanRow } from "@/lib/spans/schema";
import type { Scratch } from "@/lib/testing/scratch";
import { getAll, PROJECT, sendAll, untilReadable } from "./client";
import { peakMemory } from "./processes";
import { printFigures } from "./report";
import { measureScrolling } from "./scrolling";
import { withServer } from "./server";
import { inBatches, liveSpans, START_MS } from "./traffic/live";
import { encodeRequest, type Span } from "./traffic/protobuf";

const [TRACE_ID, ROOT_ID] = ["b".repeat(32), "b".repeat(16)];
const READS = 9;

/** A batch job: the usual traffic, without its session ids, under one root. */
function* batchJob(size: number): Generator<Span> {
  let [count, end] = [1, START_MS];
  for (const span of liveSpans({ seed: 3, sessions: size, concurrency: 1 })) {
    if (count++ === size) break;
    const { "session.id": _, ...attributes } = span.attributes;
    end = span.end;
    yield { ...span, traceId: TRACE_ID, parentSpanId: span.parentSpanId ?? ROOT_ID, attributes };
  }
  yield { traceId: TRACE_ID, spanId: ROOT_ID, name: "batch", start: START_MS, end, attributes: {} };
}

/** The time to read what the waterfall of one large trace draws. */
export async function measureLargeTrace(scratch: Scratch, size: number): Promise<void> {
  const bodies = Array.from(inBatches(batchJob(size)), encodeRequest);
  await withServer(scratch, async (server) => {
    const sent = performance.now();
    await sendAll(server.otlpHttpUrl, bodies, 1);
    await untilReadable(server.url, 50);
    const readableMs = performance.now() - sent;
    const readMs: number[] = [];
    for (let read = 0; read <= READS; read++) {
      const started = performance.now();
      const rows = await getAll<SpanRow>(`${server.url}${PROJECT}/traces/${TRACE_ID}/spans`);
      readMs.push(performance.now() - started);
      strictEqual(rows.length, size);
    }
    const [first = 0, ...later] = readMs;
    printFigures(`One trace of ${size} spans`, [
      { name: "Sent and assembled", value: readableMs, unit: "ms" },
      { name: "Its rows from the API, the first time", value: first, unit: "ms" },
      {
        name: `Its rows from the API, median of ${READS} more`,
        value: later.sort((a, b) => a - b)[READS >> 1] ?? 0,
        unit: "ms",
      },
      ...(await measureScrolling(`${server.url}${PROJECT.replace("/api/v1", "")}/traces/${TRACE_ID}`)),
      ...peakMemory(server, "with this trace"),
    ]);
  });
}
