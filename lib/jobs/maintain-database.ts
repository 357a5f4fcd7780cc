import { z } from "zod";
import { engine } from "@/lib/db/client";
import { checkpointIfDue, tablesInNeed, tidy } from "@/lib/db/maintenance";
import { defineJob } from "./kind";

/** The embedded database has no autovacuum and no checkpointer. A Postgres server looks after itself. */
export const maintainDatabase = defineJob({
  kind: "maintain-database",
  payload: z.object({}),
  timeoutMs: 600_000,
  maxAttempts: 1,
  everyMs: () => (engine() === "embedded" ? 10_000 : 86_400_000),
  async run(_payload, { signal }) {
    if (engine() !== "embedded") return;
    await checkpointIfDue();
    // One statement a table, so that requests get their turn in between.
    for (const table of await tablesInNeed()) {
      signal.throwIfAborted();
      await tidy(table);
    }
  },
});
