import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { db } from "@/lib/db/client";
import { READER_VERSION } from "@/lib/dialects/digest";
import { defineJob } from "@/lib/jobs/kind";
import { addToBacklog, countBacklog } from "@/lib/spans/backlog";

const CONVERSATIONS_AT_ONCE = 50;
const RUN_MS = 5 * 60_000;

/** Hands conversations that an older reader made back to the assembler, a few at a time and only when it is free. */
export const reassembleJob = defineJob({
  kind: "reassemble",
  payload: z.object({}),
  timeoutMs: 2 * RUN_MS,
  maxAttempts: 1,
  everyMs: 30_000,
  async run(_payload, { signal }) {
    const deadline = Date.now() + RUN_MS;
    for (let after: string | undefined = ""; after !== undefined && Date.now() < deadline; ) {
      if ((await countBacklog()) === 0) after = await queueOutdated(after);
      else await sleep(200, undefined, { signal });
    }
  },
});

/** Returns the last id that it queued, from which the next call goes on. */
export async function queueOutdated(after: string): Promise<string | undefined> {
  const outdated = await db().$queryRaw<{ id: string; span_count: number }[]>`
    SELECT id, span_count FROM conversations WHERE assembler_version < ${READER_VERSION} AND id > ${after}
    ORDER BY id LIMIT ${CONVERSATIONS_AT_ONCE}`;
  if (outdated.length === 0) return undefined;
  await db().$executeRaw`
    INSERT INTO trace_changes (trace_id, project_id, span_count, group_key)
    SELECT id, project_id, span_count, conversation_id FROM traces
    WHERE conversation_id = ANY(${outdated.map(({ id }) => id)}::text[])`;
  addToBacklog(outdated.reduce((sum, row) => sum + row.span_count, 0));
  return outdated.at(-1)?.id;
}
