import { ApiError } from "@/lib/api/errors";
import { type Db, Prisma } from "@/lib/db/client";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import type { Rubric } from "@/lib/rubrics/schema";
import { FAILURE_MODE, FIRST_MISTAKE, NOTE } from "@/lib/scores/names";
import { formerVersions } from "@/lib/scores/queries/history";
import { applyChanges, type Change, revised } from "@/lib/scores/revise";
import { readRows } from "@/lib/scores/row";
import type { Scoring } from "@/lib/scores/save";
import { answerTo, isAnswered, unanswered } from "./form";
import type { Form } from "./schema";

/** The scores that a form stands for, without their conversation. */
export function scoresOfForm(form: Form, rubrics: Rubric[]): Scoring[] {
  const missing = unanswered(form, rubrics);
  if (missing.length > 0)
    throw new ApiError(400, `This queue also asks: ${missing.map(({ question }) => question).join(" ")}`);
  const answers = rubrics.flatMap((rubric) => {
    const answer = answerTo(form, rubric);
    return isAnswered(form, rubric)
      ? { ...answer, name: rubric.name, rubric_version: answer?.rubric_version ?? rubric.version }
      : [];
  });
  const pinned = form.pin?.step_id || form.pin?.message_id ? form.pin : null;
  return [
    ...answers,
    ...(form.note.trim() ? [{ name: NOTE, explanation: form.note }] : []),
    ...(pinned ? [{ name: FIRST_MISTAKE, label: "here", ...pinned }] : []),
    ...distinct(form.failure_modes).map((label) => ({ name: FAILURE_MODE, label, ...pinned })),
  ];
}

type Given = { queueId: string; conversationId: string; userId: string };

/** Takes back what a reviewer gave through a queue, but for `kept`. A score that it had replaced returns. */
export async function withdraw(tx: Db, project: Project, given: Given, kept: string[] = []): Promise<void> {
  const scores = await readRows(
    tx,
    Prisma.sql`WHERE s.project_id = ${project.id} AND s.conversation_id = ${given.conversationId} AND NOT s.deleted
      AND s.queue_id = ${given.queueId} AND s.author_id = ${given.userId} AND s.id <> ALL(${kept}::text[])`,
  );
  const changes: Change[] = [];
  for (const score of scores) {
    const earlier = (await formerVersions(tx, score.id)).find(({ queue_id }) => queue_id !== given.queueId);
    changes.push(revised(score, earlier && !earlier.deleted ? earlier : { deleted: true }));
  }
  await applyChanges(tx, changes);
}
