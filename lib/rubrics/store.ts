import { isDeepStrictEqual } from "node:util";
import { ApiError, found } from "@/lib/api/errors";
import { type Db, db, type Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { changeScores } from "@/lib/scores/lock";
import { DEFAULT_RUBRICS } from "./defaults";
import type { Definition, Rubric } from "./schema";

function rubricOf({ name, version, archived, createdAt, definition }: Prisma.RubricModel): Rubric {
  return { name, version, archived, created_at: createdAt.toISOString(), ...(definition as Definition) };
}

/** Every version of every rubric, oldest first. A project gets the defaults when they are first asked for. */
export async function rubricVersions({ id: projectId }: Project, tx: Db = db()): Promise<Rubric[]> {
  const read = (): Promise<Prisma.RubricModel[]> =>
    tx.rubric.findMany({ where: { projectId }, orderBy: { id: "asc" } });
  const rows = await read();
  if (rows.length > 0) return rows.map(rubricOf);
  const data = Object.entries(DEFAULT_RUBRICS).map(([name, definition]) => ({
    projectId,
    name,
    version: 1,
    definition,
  }));
  await tx.rubric.createMany({ data, skipDuplicates: true });
  return (await read()).map(rubricOf);
}

/** The newest version of each, by name, in the order in which they were made. */
export function newest(versions: Rubric[]): Map<string, Rubric> {
  return new Map(versions.map((rubric) => [rubric.name, rubric]));
}

export async function currentRubrics(project: Project, tx: Db = db()): Promise<Map<string, Rubric>> {
  return newest(await rubricVersions(project, tx));
}

/** Makes a new version unless nothing differs, and brings an archived rubric back. */
export function saveRubric(project: Project, name: string, definition: Definition): Promise<Rubric> {
  return changeScores(project, async (tx) => {
    const current = (await currentRubrics(project, tx)).get(name);
    if (current && current.type !== definition.type) {
      throw new ApiError(409, `The answers to ${name} are of the type ${current.type}. Give a new type a new name`);
    }
    const projectId = project.id;
    await tx.rubric.updateMany({ where: { projectId, name }, data: { archived: false } });
    if (current && isDeepStrictEqual(current, { ...current, ...definition })) return { ...current, archived: false };
    const version = (current?.version ?? 0) + 1;
    return rubricOf(await tx.rubric.create({ data: { projectId, name, version, definition } }));
  });
}

/** Its answers stay, and it is no longer asked. */
export function archiveRubric(project: Project, name: string): Promise<Rubric> {
  return changeScores(project, async (tx) => {
    const rubric = found((await currentRubrics(project, tx)).get(name), `rubric named ${name}`);
    const asking = await tx.queue.findFirst({
      where: { projectId: project.id, closed: false, rubrics: { has: name } },
    });
    if (asking)
      throw new ApiError(409, `The queue "${asking.name}" asks ${name}. Close it, or take the rubric out of it`);
    await tx.rubric.updateMany({ where: { projectId: project.id, name }, data: { archived: true } });
    return { ...rubric, archived: true };
  });
}
