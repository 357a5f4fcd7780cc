import { db } from "@/lib/db/client";
import type { JobContext } from "@/lib/jobs/kind";
import { ingestTraces } from "@/lib/otlp/ingest";
import { DAY, DAYS } from "./calendar";
import { firstImport, nightlySyncs } from "./catalogue-syncs";
import { CONVERSATION_COUNT, demoConversations } from "./conversations";
import { exportRequest } from "./export-request";
import type { Played } from "./play";
import type { VirtualTrace } from "./virtual-span";

export const DEMO_PROJECT = "demo";

/** About half a megabyte: small enough that writing and decoding it do not hold up the server. */
const CONVERSATIONS_PER_REQUEST = 10;

/** When the demo's two weeks end: when it was first loaded, or null if it never was. */
async function storedEnd(): Promise<number | null> {
  const project = await db().project.findUnique({ where: { name: DEMO_PROJECT } });
  if (!project) return null;
  const { traceId, id } = firstImport(0).root;
  const span = await db().span.findUnique({ where: { traceId_projectId_id: { traceId, projectId: project.id, id } } });
  return span && Number(span.startNs / 1_000_000n) + DAYS * DAY;
}

async function send(traces: VirtualTrace[]): Promise<void> {
  const { rejected, message } = await ingestTraces({
    body: exportRequest(traces),
    encoding: "json",
    project: DEMO_PROJECT,
  });
  if (rejected > 0) throw new Error(`${rejected} spans of the demo were rejected: ${message}`);
}

/**
 * A later load makes the very spans that the first one made, and ingest ignores those it already has. A request
 * holds whole conversations and is one transaction, so a cancelled load leaves none half written.
 */
export async function loadDemo(now: number, { signal, progress }: JobContext): Promise<Played[]> {
  const end = (await storedEnd()) ?? now;
  await send([firstImport(end), ...nightlySyncs(end)]);
  const traces: VirtualTrace[] = [];
  const scripts: Played[] = [];
  for (const conversation of demoConversations(end)) {
    signal.throwIfAborted();
    traces.push(...conversation.traces);
    const done = scripts.push({ ...conversation, traces: [] });
    if (done % CONVERSATIONS_PER_REQUEST !== 0 && done < CONVERSATION_COUNT) continue;
    await send(traces.splice(0));
    progress(done, CONVERSATION_COUNT);
  }
  return scripts;
}
