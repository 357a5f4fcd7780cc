import { type Page, type Paging, slicePage } from "@/lib/api/paging";
import { db, Prisma } from "@/lib/db/client";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { wholeLabel } from "@/lib/rubrics/answers";
import { FAILURE_MODE, NOTE, SETTLED } from "@/lib/scores/names";
import { openingsOf } from "@/lib/scores/queries/list";
import { visibleIn } from "@/lib/scores/queries/visible";
import { readRows, type Stored } from "@/lib/scores/row";
import { getEvaluator } from "../store";
import { isMet, type Met, pairsOf } from "./pairs";
import type { Compared, ComparedQuery } from "./schema";

function isWanted({ human, verdict }: Met, query: ComparedQuery): boolean {
  if (query.human === undefined && query.evaluator === undefined)
    return human.passed !== null && verdict.passed === !human.passed;
  return human.label === (query.human ?? human.label) && verdict.label === (query.evaluator ?? verdict.label);
}

function isAbout(remark: Stored, { conversation_id, message_id, step_id }: Stored): boolean {
  if (remark.conversation_id !== conversation_id) return false;
  return step_id ? remark.step_id === step_id : remark.message_id === message_id || message_id === null;
}

/** The disagreements, or one cell of the matrix. A reviewer's reasons are often a note, so those come too. */
export async function listCompared(
  project: Project,
  name: string,
  query: ComparedQuery & Paging,
): Promise<Page<Compared>> {
  const { pairs } = await pairsOf(project, await getEvaluator(project, name, query.version), query);
  const page = slicePage(
    pairs.filter(isMet).filter((pair) => isWanted(pair, query)),
    query,
  );
  const ids = distinct(page.data.map(({ labels }) => labels[0].conversation_id));
  const openings = await openingsOf(ids);
  const remarks = await readRows(
    db(),
    Prisma.sql`WHERE ${visibleIn(project)} AND s.conversation_id = ANY(${ids}::text[]) AND s.source = 'human'
      AND s.name IN (${NOTE}, ${FAILURE_MODE}) AND s.name <> ${query.rubric} ORDER BY s.created_at, s.id`,
  );
  const data = page.data.map(({ id, labels, human, verdict }): Compared => {
    const { conversation_id, message_id, step_id, quote } = labels[0];
    const said = [...labels, ...remarks.filter((remark) => isAbout(remark, labels[0]))].map((score) => ({
      author: score.author,
      label: score.name === NOTE ? NOTE : wholeLabel(score),
      explanation: score.explanation,
    }));
    return {
      id,
      conversation_id: conversation_id as string,
      message_id,
      step_id,
      quote,
      opening: openings.get(conversation_id) ?? null,
      human: { ...human, settled: labels.some(({ key }) => key === SETTLED), said },
      evaluator: verdict,
    };
  });
  return { ...page, data };
}
