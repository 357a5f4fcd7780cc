import { BY_RULE } from "@/lib/conversations/queries/marked";
import { type Db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { visibleIn } from "@/lib/scores/queries/visible";

const { sql } = Prisma;

export type ScoreCounts = [name: string, scores: number, verdicts: number, byRule: number];

type Row = { owner: string; name: string; scores: number; verdicts: number; by_rule: number };

/** `rest` is what follows `FROM scores s`, up to the end of a condition. Counts are apart for each `owner`. */
export async function countScores(
  tx: Db,
  project: Project,
  rest: Prisma.Sql,
  owner: Prisma.Sql = sql`''::text`,
): Promise<{ owner: string; counts: ScoreCounts }[]> {
  const rows = await tx.$queryRaw<Row[]>`
    SELECT ${owner} AS owner, s.name, count(*)::int AS scores, count(s.passed)::int AS verdicts,
      (count(*) FILTER (WHERE ${BY_RULE}))::int AS by_rule
    FROM scores s ${rest} AND ${visibleIn(project)} AND (s.passed IS NOT NULL OR s.value IS NOT NULL)
    GROUP BY 1, 2 ORDER BY 1, 2`;
  return rows.map((row) => ({ owner: row.owner, counts: [row.name, row.scores, row.verdicts, row.by_rule] }));
}

/** Adds up counts by name as they come. */
export class ScoreCounter {
  private readonly byName = new Map<string, ScoreCounts>();

  add(counts: ScoreCounts[], times = 1): void {
    for (const one of counts) {
      const all = this.byName.get(one[0]) ?? [one[0], 0, 0, 0];
      this.byName.set(one[0], all);
      for (const place of [1, 2, 3] as const) all[place] += one[place] * times;
    }
  }

  counts(): ScoreCounts[] {
    return [...this.byName.values()];
  }
}
