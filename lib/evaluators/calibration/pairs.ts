import { ApiError } from "@/lib/api/errors";
import { db, Prisma } from "@/lib/db/client";
import { distinct, groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { humanLabels } from "@/lib/review/agreement/labels";
import { wholeLabel } from "@/lib/rubrics/answers";
import { SETTLED } from "@/lib/scores/names";
import { visibleIn } from "@/lib/scores/queries/visible";
import { readRows, type Stored } from "@/lib/scores/row";
import type { Evaluator, Level } from "../schema";
import type { CalibrationQuery, Compared, Side } from "./schema";

const { sql } = Prisma;

/** One labelled item. `human` is null without a majority, and `verdict` where the evaluator has no score. */
export type Pair = {
  id: string;
  labels: [Stored, ...Stored[]];
  human: Side | null;
  verdict: Compared["evaluator"] | "error" | null;
};

export function scoredBy(project: Project, { name, version }: Evaluator): Prisma.Sql {
  return sql`${visibleIn(project)} AND s.name = ${name} AND s.evaluator_version = ${version} AND s.key = '' AND NOT s.detached`;
}

/** The settled label, or else the one that more than half gave. */
function consensus(labels: Stored[], passing: string[] | undefined): Side | null {
  const majority = [...groupBy(labels, wholeLabel).values()].find((alike) => alike.length * 2 > labels.length);
  const score = labels.find(({ key }) => key === SETTLED) ?? majority?.at(-1);
  if (!score) return null;
  const label = wholeLabel(score);
  return { label, passed: passing ? passing.includes(label) : score.passed };
}

/** Several messages or steps give their conversation the verdict of the worst: one fail decides, whatever else erred. */
function verdictOf(scores: Stored[], rolledUp: boolean): Pair["verdict"] {
  const worst =
    scores.find(({ passed }) => passed === false) ??
    scores.find(({ error }) => error) ??
    scores.find(({ passed }) => passed) ??
    scores[0];
  if (!worst || worst.error) return worst ? "error" : null;
  const { passed, explanation } = worst;
  if (!rolledUp) return { label: wholeLabel(worst), passed, explanation };
  return passed === false
    ? { label: "some fail", passed, explanation: [worst.quote, explanation].filter(Boolean).join("\n") }
    : { label: passed ? "none fail" : "undecided", passed, explanation: null };
}

/** People's labels beside the evaluator's verdicts, and the level at which they meet. */
export async function pairsOf(
  project: Project,
  evaluator: Evaluator,
  query: CalibrationQuery,
): Promise<{ level: Level; pairs: Pair[] }> {
  if (query.level && query.level !== evaluator.level && query.level !== "conversation")
    throw new ApiError(400, `level: ${evaluator.name} gives no score to a ${query.level}`);
  const all = await readRows(
    db(),
    sql`WHERE ${visibleIn(project)} AND ${humanLabels({ name: query.rubric, queue_id: query.queue_id })}
      AND s.conversation_id IS NOT NULL AND NOT s.detached ORDER BY s.created_at, s.id`,
  );
  const level =
    query.level ?? (all.some(({ target }) => target === evaluator.level) ? evaluator.level : "conversation");
  const idOf = ({ conversation_id, message_id, step_id }: Stored): string =>
    level === "conversation" ? `${conversation_id}` : `${conversation_id}:${step_id ?? message_id}`;
  const labels = all.filter(({ target }) => target === level);
  const conversations = distinct(labels.map(({ conversation_id }) => conversation_id));
  const scores = await readRows(
    db(),
    sql`WHERE ${scoredBy(project, evaluator)} AND s.conversation_id = ANY(${conversations}::text[]) ORDER BY s.created_at, s.id`,
  );
  const scored = groupBy(scores, idOf);
  const pairs = [...groupBy(labels, idOf)].map(([id, own]) => ({
    id,
    labels: own as Pair["labels"],
    human: consensus(own, query.passing),
    verdict: verdictOf(scored.get(id) ?? [], level !== evaluator.level),
  }));
  return { level, pairs };
}

export type Met = Pair & { human: Side; verdict: Compared["evaluator"] };

export function isMet(pair: Pair): pair is Met {
  return pair.human !== null && pair.verdict !== null && pair.verdict !== "error";
}
