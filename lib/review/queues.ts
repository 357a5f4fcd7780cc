import { ApiError } from "@/lib/api/errors";
import type { Db } from "@/lib/db/client";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { currentRubrics } from "@/lib/rubrics/store";
import { changeScores } from "@/lib/scores/lock";
import { ensureUsers } from "@/lib/users/store";
import { getQueue } from "./queries/queues";
import type { QueueInput } from "./schema";

/** Too few people could never finish an item. */
export function checkTeam(reviewerIds: string[], answersPerItem: number): void {
  if (reviewerIds.length === 0 || reviewerIds.length >= answersPerItem) return;
  const assigned = `${reviewerIds.length} ${reviewerIds.length === 1 ? "reviewer is" : "reviewers are"} assigned`;
  throw new ApiError(400, `Each item needs ${answersPerItem} answers, but only ${assigned}`);
}

async function checkRubrics(tx: Db, project: Project, { rubrics: names, closed }: QueueInput): Promise<void> {
  const rubrics = await currentRubrics(project, tx);
  for (const name of names) {
    if (!rubrics.has(name)) throw new ApiError(400, `rubrics: There is no rubric named ${name}`);
    if (!closed && rubrics.get(name)?.archived) throw new ApiError(400, `rubrics: ${name} is archived`);
  }
}

/** Makes a queue, or with `id` changes one. The caller holds the scores' lock. */
export async function writeQueue(tx: Db, project: Project, input: QueueInput, id?: string): Promise<string> {
  const { name, instructions, blind, closed, answers_per_item: answersPerItem } = input;
  if (id) await getQueue(tx, project, id);
  const namesake = await tx.queue.findFirst({ where: { projectId: project.id, name } });
  if (namesake && namesake.id !== id) throw new ApiError(409, `There is already a queue named "${name}"`);
  await checkRubrics(tx, project, input);
  const reviewerIds = await ensureUsers(tx, input.reviewers);
  const fills = id ? await tx.queueFill.findMany({ where: { queueId: id } }) : [];
  for (const team of [{ reviewerIds }, ...fills]) checkTeam(team.reviewerIds, answersPerItem);
  const data = { name, instructions, rubrics: distinct(input.rubrics), answersPerItem, blind, closed, reviewerIds };
  const queue = id
    ? await tx.queue.update({ where: { id }, data })
    : await tx.queue.create({ data: { ...data, projectId: project.id } });
  return queue.id;
}

export function saveQueue(project: Project, input: QueueInput, id: string): Promise<string> {
  return changeScores(project, (tx) => writeQueue(tx, project, input, id));
}

/** Its items and drafts go. The scores that it gathered stay, with how they were sampled. */
export function deleteQueue(project: Project, id: string): Promise<void> {
  return changeScores(project, async (tx) => {
    await getQueue(tx, project, id);
    await tx.queue.delete({ where: { id } });
  });
}
