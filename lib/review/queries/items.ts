import { z } from "zod";
import { type Page, type Paging, readCursor, toPage } from "@/lib/api/paging";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { openingsOf } from "@/lib/scores/queries/list";
import { namesOfUsers } from "@/lib/users/store";
import type { Item } from "../schema";
import { getQueue } from "./queues";

/** In the order in which they are handed out. It says who has answered, and never what. */
export async function listItems(project: Project, queueId: string, { limit, cursor }: Paging): Promise<Page<Item>> {
  await getQueue(db(), project, queueId);
  const rows = await db().queueItem.findMany({
    where: { queueId, id: { gt: readCursor(cursor, z.int32()) ?? 0 } },
    include: { reviews: { select: { userId: true, state: true }, orderBy: { updatedAt: "asc" } } },
    orderBy: { id: "asc" },
    take: limit + 1,
  });
  const page = toPage(rows, limit, await db().queueItem.count({ where: { queueId } }), (row) => row.id);
  const openings = await openingsOf(rows.map((row) => row.conversationId));
  const namesOf = await namesOfUsers(rows.flatMap(({ reviews }) => reviews.map((review) => review.userId)));
  const data = page.data.map(({ id: position, conversationId: id, answers, reviews }): Item => {
    const who = (state: string): string[] =>
      namesOf(reviews.flatMap((review) => (review.state === state ? review.userId : [])));
    return {
      id: `${position}`,
      conversation_id: id,
      opening: openings.get(id) ?? null,
      answers,
      answered_by: who("answered"),
      skipped_by: who("skipped"),
    };
  });
  return { ...page, data };
}
