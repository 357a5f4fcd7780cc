import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import type { Sampling } from "@/lib/scores/schema";
import type { Pair } from "./pairs";

/** Having a score of that name says nothing. Having one with some label or value does. */
function filtersOnVerdict({ query }: Sampling, name: string): boolean {
  const search = new URLSearchParams(query);
  const conditions = [...search.getAll("score"), ...search.getAll("without_score")];
  return conditions.some((condition) => condition.startsWith(name) && /^[=<>]/.test(condition.slice(name.length)));
}

async function fillsOf(project: Project, queueId: string): Promise<Map<string | null, Sampling>> {
  const rows = await db().$queryRaw<{ id: string; sampling: string }[]>`
    SELECT i.conversation_id AS id, f.sampling FROM queue_items i JOIN queue_fills f ON f.id = i.fill_id
    JOIN queues q ON q.id = i.queue_id WHERE q.id = ${queueId} AND q.project_id = ${project.id}`;
  return new Map(rows.map(({ id, sampling }) => [id, JSON.parse(sampling)]));
}

export type Origins = { byVerdict: number; byHand: number; filtered: number; unblind: number };

/** How the labelled items came to be labelled. Within one queue, that is how they came into it. */
export async function originsOf(
  project: Project,
  name: string,
  pairs: Pair[],
  queueId: string | undefined,
): Promise<Origins> {
  const fills = queueId === undefined ? undefined : await fillsOf(project, queueId);
  const samplings = pairs.map(({ labels }) =>
    fills ? [fills.get(labels[0].conversation_id) ?? []].flat() : labels.flatMap(({ sampling }) => sampling ?? []),
  );
  return {
    byVerdict: samplings.filter((own) => own.some((sampling) => filtersOnVerdict(sampling, name))).length,
    byHand: samplings.filter((own) => own.every(({ method }) => method === "selection")).length,
    filtered: samplings.filter((own) => own.some(({ method, query }) => method !== "selection" && query !== "")).length,
    unblind: pairs.filter(({ labels }) => labels.every(({ blind }) => !blind)).length,
  };
}
