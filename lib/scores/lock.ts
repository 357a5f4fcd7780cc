import { type Db, transaction } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";

const SCORES_LOCK = 7002;

/**
 * One transaction at a time changes a project's scores, rubrics and queues. The assembler takes this lock last thing
 * in a round and then moves what points at the ids that it changed, so no score is left with an old id.
 */
export async function lockScores(tx: Db, { id }: Project): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${SCORES_LOCK}::int, ${id}::int)`;
}

export function changeScores<T>(project: Project, work: (tx: Db) => Promise<T>): Promise<T> {
  return transaction(async (tx) => {
    await lockScores(tx, project);
    return work(tx);
  });
}
