import { ApiError } from "@/lib/api/errors";
import { db, transaction } from "@/lib/db/client";
import { cancelJob } from "@/lib/jobs/queue";
import { distinct } from "@/lib/lists/group";
import { describeModel } from "@/lib/models/lookup";
import type { Project } from "@/lib/projects/schema";
import { type Evaluator, isJudge } from "../schema";
import { getEvaluator } from "../store";
import { enqueueEvaluation } from "./job";
import { getEvaluation } from "./queries";
import type { Evaluation, EvaluationInput } from "./schema";
import { select } from "./selection";

async function usable(project: Project, name: string): Promise<Evaluator> {
  const evaluator = await getEvaluator(project, name);
  if (evaluator.archived) throw new ApiError(409, `${name} is archived. Bring it back first`);
  if (isJudge(evaluator)) await describeModel(project, evaluator.model);
  return evaluator;
}

/** One evaluation for each evaluator, all on the same conversations, or none at all. No job works on them yet. */
export async function createEvaluations(project: Project, input: EvaluationInput): Promise<string[]> {
  const evaluators = await Promise.all(distinct(input.evaluators).map((name) => usable(project, name)));
  const { ids, sampling } = await select(project, input);
  const online = sampling.method === "continuous";
  if (!online && ids.length === 0) throw new ApiError(400, "No conversation matches, so there is nothing to evaluate");
  return transaction(async (tx) => {
    const [{ now }] = await tx.$queryRaw<[{ now: Date }]>`SELECT clock_timestamp() AS now`;
    const common = { projectId: project.id, sampling: JSON.stringify(sampling), createdAt: now };
    const made: string[] = [];
    for (const { name, version } of evaluators) {
      const { id } = await tx.evaluation.create({
        data: { ...common, evaluator: name, ...(online ? { sweptAt: now } : { version }) },
      });
      await tx.$executeRaw`
        INSERT INTO evaluation_items (evaluation_id, conversation_id) SELECT ${id}, unnest(${ids}::text[])`;
      made.push(id);
    }
    return made;
  });
}

export async function startEvaluations(project: Project, input: EvaluationInput): Promise<Evaluation[]> {
  const ids = await createEvaluations(project, input);
  if (input.rate === undefined) for (const id of ids) await enqueueEvaluation(id);
  return Promise.all(ids.map((id) => getEvaluation(project, id)));
}

/** The scores so far stay. */
export async function cancelEvaluation(project: Project, id: string): Promise<Evaluation> {
  await getEvaluation(project, id);
  const { jobId } = await db().evaluation.update({ where: { id }, data: { cancelled: true } });
  if (jobId) await cancelJob(jobId);
  return getEvaluation(project, id);
}

/** Carries on with what is pending, and tries again what ended in an error. */
export async function retryEvaluation(project: Project, id: string): Promise<Evaluation> {
  await usable(project, (await getEvaluation(project, id)).evaluator);
  await transaction(async (tx) => {
    await tx.evaluationItem.updateMany({ where: { evaluationId: id, state: "error" }, data: { state: "pending" } });
    await tx.evaluation.update({ where: { id }, data: { cancelled: false, jobId: null } });
  });
  await enqueueEvaluation(id);
  return getEvaluation(project, id);
}
