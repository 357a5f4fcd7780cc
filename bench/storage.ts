import { setTimeout as sleep } from "node:timers/promises";
import type { Server } from "@/e2e/support/server";
import { startEmbedded } from "@/lib/db/embedded/start";
import { runSql, type Scratch } from "@/lib/testing/scratch";
import { cpuMs, peakMemory } from "./processes";
import { type Figure, printFigures } from "./report";
import { withServer } from "./server";
import type { Tally } from "./tally";

const SEARCH_INDEX = "message_texts";
const HOT_TABLES = ["blobs", "span_digests", "trace_changes", "unpacked"];
const PACKING_DEADLINE_MS = 10 * 60_000;

type Storage = { unpacked: number; tables: { name: string; bytes: number }[] };

/** Only while no server runs: the embedded database admits one process. Sizes include indexes and TOAST. */
async function inspect({ dataDir, databaseUrl }: Scratch): Promise<Storage> {
  const { url, stop } = databaseUrl ? { url: databaseUrl, stop: null } : await startEmbedded(dataDir, console.error);
  try {
    await runSql(url, "VACUUM");
    const [count] = await runSql(url, "SELECT count(*)::int AS unpacked FROM unpacked");
    const tables = await runSql(
      url,
      `SELECT relname AS name, pg_total_relation_size(oid)::float8 AS bytes FROM pg_class
       WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace ORDER BY bytes DESC`,
    );
    return { ...count, tables } as Storage;
  } finally {
    await stop?.();
  }
}

/** The API does not say when packing is over, but the server stops using the processor. */
async function untilQuiet(server: Server, signal: AbortSignal): Promise<void> {
  let before: number;
  do {
    before = cpuMs(server);
    await sleep(5000, undefined, { signal });
  } while (cpuMs(server) - before > 250);
}

/** Lets the server pack what `measureIngest` sent, and weighs the tables. */
export async function measureStorage(scratch: Scratch, tally: Tally): Promise<void> {
  const hot = await inspect(scratch);
  const signal = AbortSignal.timeout(PACKING_DEADLINE_MS);
  let packed = hot;
  let memory: Figure[] = [];
  while (packed.unpacked > 0) {
    const pack = async (server: Server): Promise<Figure[]> => {
      await untilQuiet(server, signal);
      await tally.verify(server.url);
      return peakMemory(server, "during packing");
    };
    const peaks = await withServer(scratch, pack, 1);
    memory = peaks.map((peak, index) => ({ ...peak, value: Math.max(peak.value, memory[index]?.value ?? 0) }));
    packed = await inspect(scratch);
  }

  const weigh = (name: string, { tables }: Storage, counts: (table: string) => boolean): Figure => {
    const bytes = tables.reduce((sum, table) => sum + (counts(table.name) ? table.bytes : 0), 0);
    return { name, value: bytes / tally.spans, unit: "B" };
  };
  const large = packed.tables
    .filter(({ name, bytes }) => name !== SEARCH_INDEX && !HOT_TABLES.includes(name) && bytes / tally.spans >= 25)
    .map(({ name }) => name);
  printFigures("Storage, in bytes a span", [
    { name: "On the wire", value: tally.bytes / tally.spans, unit: "B" },
    weigh("Before packing, without the search index", hot, (table) => table !== SEARCH_INDEX),
    { ...weigh("Packed, without the search index", packed, (table) => table !== SEARCH_INDEX), atMost: 2000 },
    ...large.map((name) => weigh(`of which \`${name}\``, packed, (table) => table === name)),
    weigh("of which the emptied hot tables", packed, (table) => HOT_TABLES.includes(table)),
    weigh("of which all other tables", packed, (table) => ![SEARCH_INDEX, ...HOT_TABLES, ...large].includes(table)),
    weigh(`The search index, \`${SEARCH_INDEX}\``, packed, (table) => table === SEARCH_INDEX),
    ...memory,
  ]);
}
