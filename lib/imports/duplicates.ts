import type { Content } from "@/lib/conversations/content";
import { readWhole } from "@/lib/conversations/queries/whole";
import { parseStored, summaryOf } from "@/lib/conversations/row";
import type { Saving } from "@/lib/conversations/store";
import { db } from "@/lib/db/client";
import { type Json, stringifyJson } from "@/lib/json/exact";
import type { Project } from "@/lib/projects/schema";
import { clean } from "@/lib/text/clean";
import { contentHash } from "./identity";

export type Candidate = Saving & { exportedAs: string | undefined };

function hashOf({ name, description, session_id, user_id, started_at, meta, agents, messages }: Content): string {
  const said = { name, description, session_id, user_id, started_at, meta, agents, messages };
  return contentHash(parseStored<Json>(stringifyJson(said)));
}

/** Leaves out what an earlier import brought, and what this very project exported and still has unchanged. */
export async function withoutDuplicates(project: Project, batch: Candidate[]): Promise<Candidate[]> {
  const among = (ids: string[]) => ({ id: { in: ids }, projectId: project.id });
  const stored = await db().conversation.findMany({ where: among(batch.map(({ id }) => id)), select: { id: true } });
  const known = new Set(stored.map(({ id }) => id));
  const unknown = batch.filter(({ id }) => !known.has(id));

  const originalIds = unknown.flatMap(({ exportedAs }) => (exportedAs === undefined ? [] : clean(exportedAs, 64)));
  if (originalIds.length === 0) return unknown;
  const rows = await db().conversation.findMany({ where: among(originalIds) });
  const originals = new Map<string | undefined, string>();
  for await (const original of readWhole(rows.map(summaryOf))) originals.set(original.id, hashOf(original));
  return unknown.filter(
    ({ exportedAs, content }) => !originals.has(exportedAs) || originals.get(exportedAs) !== hashOf(content),
  );
}
