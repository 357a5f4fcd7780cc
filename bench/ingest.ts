import type { Scratch } from "@/lib/testing/scratch";
import { sendAll, untilReadable } from "./client";
import { cpuMs, peakMemory } from "./processes";
import { printFigures } from "./report";
import { withServer } from "./server";
import { Tally } from "./tally";
import { inBatches, liveSpans } from "./traffic/live";

/** Live traffic, as fast as the server takes it, until all of it can be read as conversations. */
export async function measureIngest(scratch: Scratch, sessions: number, connections: number): Promise<Tally> {
  const tally = new Tally();
  const bodies = Array.from(inBatches(liveSpans({ seed: 1, sessions, concurrency: 400 })), (batch) =>
    tally.encode(batch),
  );
  await withServer(scratch, async (server) => {
    const [started, cpuBefore] = [performance.now(), cpuMs(server)];
    const rate = (): number => (tally.spans / (performance.now() - started)) * 1000;
    const refusals = await sendAll(server.otlpHttpUrl, bodies, connections);
    const acknowledged = rate();
    await untilReadable(server.url, 50);
    const [readable, cpu] = [rate(), cpuMs(server) - cpuBefore];
    await tally.verify(server.url);
    printFigures(`Ingest: ${sessions} sessions, ${tally.spans} spans, ${Math.round(tally.bytes / 1e6)} MB`, [
      { name: "Acknowledged", value: acknowledged, unit: "spans/s" },
      {
        name: "Readable as conversations",
        value: readable,
        unit: "spans/s",
        atLeast: scratch.databaseUrl ? 1000 : undefined,
      },
      { name: "CPU time a span", value: cpu / tally.spans, unit: "ms" },
      { name: "Answered 503 and sent again", value: refusals, unit: "requests" },
      ...peakMemory(server, "during ingest"),
    ]);
  });
  return tally;
}
