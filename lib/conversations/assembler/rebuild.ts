import { warn } from "@/lib/config/log";
import { assemble } from "@/lib/conversations/assemble";
import { factsOf } from "@/lib/conversations/assemble/facts";
import { buildTree } from "@/lib/conversations/assemble/tree";
import type { Content } from "@/lib/conversations/content";
import { type Saving, saveConversations } from "@/lib/conversations/store";
import type { Db } from "@/lib/db/client";
import { type Digest, READER_VERSION } from "@/lib/dialects/digest";
import { pacer } from "@/lib/jobs/pace";
import { batchesOf } from "@/lib/lists/batches";
import type { Project } from "@/lib/projects/schema";
import { digestAgain, loadDigests } from "@/lib/spans/digests";
import type { Member } from "@/lib/spans/traces";

export type Rebuilding = { id: string; part: number; traces: Member[]; ofRun: boolean };

/** Bounds the digests that are in memory together. */
const SPANS_AT_ONCE = 5000;

/** Assembles conversations from their traces' digests and saves them. `loaded` are digests that are at hand. */
export async function rebuild(tx: Db, project: Project, conversations: Rebuilding[], loaded: Map<string, Digest[]>) {
  const spanCount = ({ traces }: Rebuilding): number => traces.reduce((sum, trace) => sum + trace.spanCount, 0);
  const pace = pacer();
  for (const batch of batchesOf(conversations, SPANS_AT_ONCE, spanCount)) {
    const needed = batch.flatMap(({ traces }) => traces.flatMap(({ id }) => (loaded.has(id) ? [] : id)));
    const fetched = await loadDigests(tx, project.id, needed);
    const saving: Saving[] = [];
    for (const { id, part, traces, ofRun } of batch) {
      const digests = traces.flatMap((trace) => loaded.get(trace.id) ?? fetched.get(trace.id) ?? []);
      const content = await assembleFully(tx, project, digests, part);
      saving.push({
        id,
        content: ofRun ? { ...content, source: "experiment" } : content,
        readerVersion: READER_VERSION,
      });
      if (pace.due()) await pace.pause();
    }
    await saveConversations(tx, project, saving);
  }
}

async function assembleFully(tx: Db, project: Project, digests: Digest[], part: number): Promise<Content> {
  for (let current = digests; ; ) {
    const { content, wanted } = assembleOrExplain(project, current, part);
    const fuller = await digestAgain(tx, project.id, wanted, true);
    if (fuller.length === 0) return content;
    const replacements = new Map(fuller.map((digest) => [digest.traceId + digest.id, digest]));
    current = current.map((digest) => replacements.get(digest.traceId + digest.id) ?? digest);
  }
}

/** A fault in assembly stays inside its conversation, which says so and still leads to its spans. */
function assembleOrExplain(project: Project, digests: Digest[], part: number): ReturnType<typeof assemble> {
  try {
    return assemble(project.name, digests, part);
  } catch (error) {
    warn(`cannot assemble the conversation of trace ${digests[0]?.traceId}`, error);
    const text = `These spans could not be read as a conversation (${error}). The waterfall has everything that was sent.`;
    const notices = [{ code: "assembly_failed", text }];
    return { content: { ...factsOf(buildTree(digests), part), agents: [], notices, messages: [] }, wanted: [] };
  }
}
