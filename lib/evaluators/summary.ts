import { z } from "zod";
import { db, Prisma } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { visibleIn } from "@/lib/scores/queries/visible";
import { sum } from "@/lib/stats/interval";
import { estimateMean } from "@/lib/stats/mean";
import { LIVE_SOURCES } from "./runs/selection";

const figureSchema = z.object({
  mean: z.number().nullable(),
  interval: z.object({ low: z.number(), high: z.number() }).nullable(),
  conversations: z.int().describe("Each counts once, with the mean of its scores"),
  scores: z.int(),
});

export const summarySchema = z.object({
  name: z.string(),
  version: z.int(),
  pass_rate: figureSchema,
  value: figureSchema,
  errors: z.int(),
  undecided: z.int().describe("Scores whose label has no value"),
});

export type Figure = z.infer<typeof figureSchema>;
export type Summary = z.infer<typeof summarySchema>;

/** `count` conversations that were scored alike. */
type Row = Pick<Summary, "name" | "version" | "errors" | "undecided"> &
  Record<"passes" | "amounts", number[] | null> & { count: number };

function figureOf(rows: Row[], field: "passes" | "amounts"): Figure {
  const own = rows.flatMap((row) => (row[field] ? new Array<number[]>(row.count).fill(row[field]) : []));
  return { ...estimateMean(own), conversations: own.length, scores: sum(own.map(({ length }) => length)) };
}

/** Each version's scores outside experiments, newest version first. */
export async function summaries(project: Project, name: string | undefined): Promise<Summary[]> {
  const rows = await db().$queryRaw<Row[]>`
    SELECT name, version, passes, amounts, errors, undecided, count(*)::int AS count FROM (
      SELECT s.name, s.evaluator_version AS version, count(s.error)::int AS errors,
        count(*) FILTER (WHERE s.error IS NULL AND s.value IS NULL)::int AS undecided,
        array_agg(s.passed::int ORDER BY s.passed) FILTER (WHERE s.passed IS NOT NULL) AS passes,
        array_agg(s.value ORDER BY s.value) FILTER (WHERE s.value IS NOT NULL) AS amounts
      FROM scores s JOIN conversations c ON c.id = s.conversation_id
      WHERE ${visibleIn(project)} AND s.evaluator_version IS NOT NULL AND NOT s.detached AND s.key = ''
        AND c.source = ANY(${LIVE_SOURCES}::text[]) ${name === undefined ? Prisma.empty : Prisma.sql`AND s.name = ${name}`}
      GROUP BY s.name, s.evaluator_version, s.conversation_id) scored
    GROUP BY name, version, passes, amounts, errors, undecided ORDER BY name, version DESC`;
  return [...groupBy(rows, (row) => `${row.version} ${row.name}`).values()].map((own) => ({
    name: (own[0] as Row).name,
    version: (own[0] as Row).version,
    pass_rate: figureOf(own, "passes"),
    value: figureOf(own, "amounts"),
    errors: sum(own.map((row) => row.errors * row.count)),
    undecided: sum(own.map((row) => row.undecided * row.count)),
  }));
}
