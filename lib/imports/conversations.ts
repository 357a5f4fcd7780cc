import { setTimeout as sleep } from "node:timers/promises";
import { warn } from "@/lib/config/log";
import type { Summary } from "@/lib/conversations/schema";
import { type Saving, saveConversations } from "@/lib/conversations/store";
import { summarise } from "@/lib/conversations/summarise";
import { pacer } from "@/lib/jobs/pace";
import { findProject } from "@/lib/projects/store";
import { type Candidate, withoutDuplicates } from "./duplicates";
import { readDraft } from "./formats/conversation";
import { contentHash, recordIds } from "./identity";
import { abandon, type Lease, publish, stagingOf, takeLease, underLease } from "./lease";
import type { Source } from "./records";
import { type Counts, POLL_MS, type Run } from "./run";
import { identify } from "./transcript/ids";

/** One transaction, which on the embedded database all else waits for. */
const BATCH_SIZE = 1024 * 1024;
const BATCH_RECORDS = 500;
const SAMPLE = 5;

/** Imports a checked file of `total` conversations: all of it or, if anything fails, none. */
export async function importConversations(source: Source, total: number, run: Run): Promise<Counts> {
  const counts = (imported: number): Counts => ({
    imported,
    duplicates: total - imported,
    unit: "conversation",
    conversations: total,
  });
  if (run.preview) {
    const sample: Summary[] = [];
    const updated_at = new Date().toISOString();
    const imported = await eachBatch(source, total, run, async (all) => {
      const first = all.slice(0, SAMPLE - sample.length);
      sample.push(...first.map(({ id, content }) => ({ ...summarise(content), id, updated_at })));
    });
    return { ...counts(imported), sample };
  }
  const lease = await waitForLease(run);
  try {
    const imported = await eachBatch(source, total, run, (_, fresh) =>
      underLease(lease, (tx) => saveConversations(tx, stagingOf(lease), fresh)),
    );
    await publish(lease);
    return counts(imported);
  } catch (error) {
    await abandon(lease).catch((cause: unknown) => warn("cannot clear away a failed import yet", cause));
    throw error;
  }
}

async function waitForLease({ project, signal, progress }: Run): Promise<Lease> {
  for (;;) {
    const lease = await takeLease(project);
    if (lease) return lease;
    progress({ phase: "waiting", done: 0, total: 0 });
    await sleep(POLL_MS * 2, undefined, { signal });
  }
}

/** Hands over the file's conversations, and those of them that are new. Resolves to how many were. */
async function eachBatch(
  source: Source,
  total: number,
  run: Run,
  use: (all: Saving[], fresh: Saving[]) => Promise<void>,
): Promise<number> {
  const project = await findProject(run.project);
  let done = 0;
  let imported = 0;
  for await (const batch of batches(source, run.project)) {
    const fresh = project ? await withoutDuplicates(project, batch) : batch;
    await use(batch, fresh);
    run.signal.throwIfAborted();
    imported += fresh.length;
    done += batch.length;
    if (!run.preview) run.progress({ phase: "writing", done, total });
  }
  return imported;
}

async function* batches(source: Source, project: string): AsyncGenerator<Candidate[]> {
  const idOf = recordIds(project);
  const pace = pacer();
  // Records with no time of their own are a millisecond apart, so that the list shows them in the file's order.
  let clock = Date.now();
  let batch: Candidate[] = [];
  let batchSize = 0;
  for await (const { conversation, size } of source.records()) {
    if (!conversation) continue;
    const { exportedAs, started_at, messages, ...facts } = readDraft(conversation, source.notes);
    const id = idOf(contentHash(conversation));
    const content = {
      ...facts,
      started_at: started_at ?? new Date(clock--).toISOString(),
      messages: identify(id, messages),
    };
    batch.push({ id, content, readerVersion: null, exportedAs });
    batchSize += size;
    if (batchSize >= BATCH_SIZE || batch.length >= BATCH_RECORDS) {
      yield batch;
      batch = [];
      batchSize = 0;
    }
    if (pace.due()) await pace.pause();
  }
  if (batch.length > 0) yield batch;
}
