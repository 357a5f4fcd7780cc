import { db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { rangeOf } from "./range";
import { readRange } from "./rollups/read";
import { SCORES_IN_USE } from "./rollups/shelves";
import type { Scope, ScoreInUse } from "./schema";
import { countScores, ScoreCounter, type ScoreCounts } from "./score-counts";
import { SCORE_COUNTS } from "./sheets/columns";
import { LEFT_OUT, type Sheet } from "./sheets/sheet";

function addUp(sheets: Sheet[]): ScoreCounts[] {
  const counter = new ScoreCounter();
  for (const { slots, of } of sheets) {
    const { values, codes } = of(SCORE_COUNTS);
    const rows = values.map(() => 0);
    for (let row = 0; row < codes.length; row++) if (slots[row] !== LEFT_OUT) (rows[codes[row] as number] as number)++;
    for (const [code, counts] of values.entries()) if (counts && rows[code]) counter.add(counts, rows[code]);
  }
  return counter.counts();
}

/**
 * The scores of a scope's conversations that have a verdict or a number, commonest first. Any 1 or 0 has a verdict, as
 * one star does, so a pass rate suits only a score that always has one.
 */
export async function scoresInUse(project: Project, scope: Scope): Promise<ScoreInUse[]> {
  const found = await readRange(project, {
    filter: { ...scope, ...rangeOf(scope).period },
    edges: [],
    rolled: { shelf: SCORES_IN_USE, take: (counts) => counts },
    adder: { shelves: [SCORE_COUNTS], addUp },
    async scan(tx, where) {
      const rest = Prisma.sql`JOIN conversations c ON c.id = s.conversation_id WHERE ${where}`;
      return (await countScores(tx, project, rest)).map(({ counts }) => counts);
    },
  });
  const rules = await db().$queryRaw<
    { name: string }[]
  >`SELECT DISTINCT name FROM rules WHERE project_id = ${project.id}`;
  const counter = new ScoreCounter();
  counter.add(found);
  return counter
    .counts()
    .map(([name, scores, verdicts, byRule]): ScoreInUse => {
      if (byRule > 0 && rules.some((rule) => rule.name === name)) return { name, scores, measure: "violation_rate" };
      return { name, scores, measure: verdicts === scores ? "pass_rate" : "score_mean" };
    })
    .sort((a, b) => b.scores - a.scores || (a.name < b.name ? -1 : 1));
}
