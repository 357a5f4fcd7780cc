import type { Move } from "@/lib/conversations/move";
import type { Db, Prisma } from "@/lib/db/client";
import { countAnswers } from "./row";

/** Of one person's two reviews, the one that holds more work. */
function weight({ state, draft }: Prisma.ReviewModel): number {
  return (state === "answered" ? 4 : 0) + (draft === null ? 0 : 2) + (state === "open" ? 1 : 0);
}

async function mergeItems(tx: Db, fromId: number, intoId: number): Promise<void> {
  const kept = await tx.review.findMany({ where: { itemId: intoId } });
  for (const review of await tx.review.findMany({ where: { itemId: fromId } })) {
    const { userId } = review;
    const rival = kept.find((other) => other.userId === userId);
    if (rival && weight(rival) >= weight(review)) continue;
    await tx.review.deleteMany({ where: { itemId: intoId, userId } });
    await tx.review.updateMany({ where: { itemId: fromId, userId }, data: { itemId: intoId } });
  }
  await tx.queueItem.delete({ where: { id: fromId } });
  await countAnswers(tx, intoId);
}

/** Points queue items at their conversations' new ids. Two that meet in one queue become one, with both's reviews. */
export async function followItems(tx: Db, moves: Move[]): Promise<void> {
  const destinations = new Map(moves.flatMap(({ from, to }) => (from === to ? [] : [[from, to]])));
  if (destinations.size === 0) return;
  const items = await tx.$queryRaw<{ id: number; queue_id: string; conversation_id: string }[]>`
    SELECT id, queue_id, conversation_id FROM queue_items WHERE conversation_id = ANY(${[...destinations.keys()]}::text[]) ORDER BY id`;
  for (const { id, queue_id: queueId, conversation_id: from } of items) {
    const conversationId = destinations.get(from) as string;
    const twin = await tx.queueItem.findFirst({ where: { queueId, conversationId } });
    if (twin) await mergeItems(tx, id, twin.id);
    else await tx.queueItem.update({ where: { id }, data: { conversationId } });
  }
}
