import { random, times } from "@/lib/stats/random";
import { DAY, DAYS, MINUTE } from "./calendar";
import { SEED } from "./conversations";
import { query, request } from "./services";
import { VirtualSpan, type VirtualTrace } from "./virtual-span";

const FAILING_RUN = 11;
const UPSERT = "INSERT INTO products SELECT * FROM unnest($1) ON CONFLICT (id) DO UPDATE SET stock = excluded.stock";

function sync(run: number, name: string, start: number, pages: number): VirtualTrace {
  const root = new VirtualSpan(random(SEED, -1 - run), name, start, { metadata: JSON.stringify({ scripted: true }) });
  try {
    for (let page = 1; page <= pages; page++) {
      const status = run === FAILING_RUN && page === 3 ? 504 : 200;
      request(root, "GET", "supplier.example", `/feed?page=${page}`, status);
      query(root, "INSERT products", UPSERT, 240);
    }
    query(root, "REFRESH product_search", "REFRESH MATERIALIZED VIEW CONCURRENTLY product_search", 1800);
  } catch (error) {
    root.fail("Error", (error as Error).message);
  }
  root.end();
  return { resource: { "service.name": "catalogue-sync", "deployment.environment.name": "production" }, root };
}

/** The demo's earliest trace. It starts exactly two weeks before `end`, so `end` can be read back from it. */
export function firstImport(end: number): VirtualTrace {
  return sync(0, "import catalogue", end - DAYS * DAY, 12);
}

/** Traces that are no conversation: a job that runs at 02:30 UTC. */
export function nightlySyncs(end: number): VirtualTrace[] {
  const lastNight = Math.floor((end - 155 * MINUTE) / DAY) * DAY + 150 * MINUTE;
  return times(DAYS - 1, (night) => sync(night + 1, "sync catalogue", lastNight - (DAYS - 2 - night) * DAY, 4));
}
