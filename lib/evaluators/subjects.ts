import { currentIds } from "@/lib/conversations/queries/current";
import { readWhole, type Whole } from "@/lib/conversations/queries/whole";
import { summaryOf } from "@/lib/conversations/row";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";

/** Whole conversations by ids that they have or had. One that is gone is left out. */
export async function* conversationsById(project: Project, ids: string[]): AsyncGenerator<Whole> {
  const current = await currentIds(db(), project, ids);
  const rows = await db().conversation.findMany({ where: { id: { in: [...current.values()] } } });
  yield* readWhole(rows.map(summaryOf));
}

export async function conversationById(project: Project, id: string): Promise<Whole | undefined> {
  for await (const conversation of conversationsById(project, [id])) return conversation;
  return undefined;
}
