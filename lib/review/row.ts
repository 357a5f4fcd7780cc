import { type Db, Prisma } from "@/lib/db/client";
import { LEASE_SECONDS, type Review } from "./schema";

export const LEASE_END = Prisma.sql`now() + make_interval(secs => ${LEASE_SECONDS}::int)`;

/** Whether the item `i` of the queue `q` wants an answer beyond those that it has or that others hold leases for. */
export function hasRoomFor(userId: string): Prisma.Sql {
  return Prisma.sql`i.answers < q.answers_per_item AND i.answers + (
    SELECT count(*) FROM reviews o WHERE o.item_id = i.id AND o.user_id <> ${userId} AND o.leased_until > now()
  ) < q.answers_per_item`;
}

export function reviewOf(conversationId: string, row: Pick<Prisma.ReviewModel, "state" | "draft" | "version">): Review {
  const form = row.draft === null ? null : JSON.parse(row.draft);
  return { conversation_id: conversationId, state: row.state as Review["state"], form, version: row.version };
}

export async function countAnswers(tx: Db, itemId: number): Promise<void> {
  await tx.$executeRaw`
    UPDATE queue_items SET answers = (SELECT count(*) FROM reviews WHERE item_id = ${itemId} AND state = 'answered')
    WHERE id = ${itemId}`;
}
