import { z } from "zod";
import { db } from "@/lib/db/client";
import { defineJob } from "./kind";

const BATCH = 5_000;

/** A finished job can be looked up for a week. */
export const pruneJobs = defineJob({
  kind: "prune-jobs",
  payload: z.object({}),
  timeoutMs: 300_000,
  maxAttempts: 1,
  everyMs: 3_600_000,
  async run(_payload, { signal }) {
    for (let removed = BATCH; removed === BATCH && !signal.aborted; ) {
      removed = await db().$executeRaw`
        DELETE FROM jobs WHERE id IN (
          SELECT id FROM jobs WHERE finished_at < now() - interval '7 days' LIMIT ${BATCH})`;
    }
  },
});
