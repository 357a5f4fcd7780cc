import type { Server } from "@/e2e/support/server";
import { times } from "@/lib/stats/random";
import type { Scratch } from "@/lib/testing/scratch";
import { send, untilReadable } from "./client";
import { cpuMs, peakMemory } from "./processes";
import { printFigures } from "./report";
import { withServer } from "./server";
import { Tally } from "./tally";
import { makeAgents } from "./traffic/agents";
import { START_MS } from "./traffic/live";
import type { Span } from "./traffic/protobuf";
import { session } from "./traffic/session";

const SHORT_TURNS = 5;
const WARM_UP_SESSIONS = 10;

type Cost = { megabytes: number; ms: number; cpuMs: number; turnMs: number[] };

/** One request for each turn. */
function turnsOf(tally: Tally, index: number, turns: number): Buffer[] {
  const [bodies, turn]: [Buffer[], Span[]] = [[], []];
  for (const span of session({ seed: 2, index, agents: makeAgents(2), startMs: START_MS, turns })) {
    turn.push(span);
    if (!span.parentSpanId) bodies.push(tally.encode(turn.splice(0)));
  }
  return bodies;
}

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const mean = (values: number[]): number => sum(values) / values.length;

async function sendInTurn(server: Server, bodies: Buffer[]): Promise<Cost> {
  const cpuBefore = cpuMs(server);
  const turnMs: number[] = [];
  for (const body of bodies) {
    const started = performance.now();
    await send(server.otlpHttpUrl, body);
    await untilReadable(server.url, 5);
    turnMs.push(performance.now() - started);
  }
  const megabytes = sum(bodies.map(({ length }) => length)) / 1e6;
  return { megabytes, ms: sum(turnMs), cpuMs: cpuMs(server) - cpuBefore, turnMs };
}

/** One long conversation against as many turns of short ones, each turn readable before the next is sent. */
export async function measureTurns(scratch: Scratch, turns: number): Promise<void> {
  const tally = new Tally();
  const shortOnes = (first: number, count: number): Buffer[] =>
    times(count, (index) => turnsOf(tally, first + index, SHORT_TURNS)).flat();
  const longBodies = turnsOf(tally, 0, turns);
  const warmUp = shortOnes(1, WARM_UP_SESSIONS);
  const shortBodies = shortOnes(1 + WARM_UP_SESSIONS, Math.ceil(turns / SHORT_TURNS));
  await withServer(scratch, async (server) => {
    await sendInTurn(server, warmUp);
    const short = await sendInTurn(server, shortBodies);
    const long = await sendInTurn(server, longBodies);
    await tally.verify(server.url);
    const perByte = (label: string, key: "ms" | "cpuMs") => {
      const [ofShort, ofLong] = [short[key] / short.megabytes, long[key] / long.megabytes];
      return [
        { name: `${label}, short conversations`, value: ofShort, unit: "ms/MB" },
        { name: `${label}, the long one`, value: ofLong, unit: "ms/MB" },
        { name: `${label} a byte, long over short`, value: ofLong / ofShort, unit: "times", atMost: 2 },
      ];
    };
    const sizes = `${long.megabytes.toFixed(1)} MB, against ${short.megabytes.toFixed(1)} MB of short ones`;
    printFigures(`Turn by turn: one conversation of ${turns} turns, ${sizes}`, [
      ...perByte("Time", "ms"),
      ...perByte("CPU time", "cpuMs"),
      { name: "A turn of a short conversation", value: mean(short.turnMs), unit: "ms" },
      { name: "A turn among the long one's last ten", value: mean(long.turnMs.slice(-10)), unit: "ms" },
      ...peakMemory(server, "turn by turn"),
    ]);
  });
}
