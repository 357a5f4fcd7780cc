import { ApiError } from "@/lib/api/errors";
import { db, transaction } from "@/lib/db/client";
import { isDataError } from "@/lib/db/errors";
import type { Project } from "@/lib/projects/schema";
import { lockDataset } from "./commit";
import type { Dataset, DatasetInput } from "./schema";
import { getDataset } from "./store";

function nameTaken({ name }: DatasetInput): (error: unknown) => never {
  return (error) => {
    throw isDataError(error) ? new ApiError(409, `There is already a dataset named ${name}`) : error;
  };
}

export async function createEmpty(project: Project, input: DatasetInput): Promise<Dataset> {
  const data = { projectId: project.id, ...input };
  return getDataset(project, (await db().dataset.create({ data }).catch(nameTaken(input))).id);
}

export async function describeAs(project: Project, id: string, input: DatasetInput): Promise<Dataset> {
  const where = { id, projectId: project.id };
  await db().dataset.updateMany({ where, data: input }).catch(nameTaken(input));
  return getDataset(project, id);
}

/** With all its versions. Experiments keep their own copies of its examples. */
export function deleteDataset(project: Project, id: string): Promise<Dataset> {
  return transaction(async (tx) => {
    await lockDataset(tx, project, id);
    const dataset = await getDataset(project, id, tx);
    await tx.dataset.delete({ where: { id } });
    return dataset;
  });
}
