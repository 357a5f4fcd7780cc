import { type Db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { assignedTo } from "@/lib/scores/queries/visible";
import type { Progress } from "../schema";

/** Of each of these queues, by its id. An item whose conversation is gone cannot be drawn, and so does not count. */
export async function progressOf(tx: Db, { viewer }: Project, queueIds: string[]): Promise<Map<string, Progress>> {
  const assigned = viewer ? assignedTo(viewer.id) : Prisma.sql`true`;
  const wanting = Prisma.sql`i.answers < q.answers_per_item AND NOT q.closed AND ${assigned}`;
  const rows = await tx.$queryRaw<(Progress & { id: string })[]>`
    SELECT q.id, count(i.id)::int AS items,
      count(*) FILTER (WHERE i.answers >= q.answers_per_item)::int AS complete,
      coalesce(sum(least(i.answers, q.answers_per_item)) FILTER (WHERE i.id IS NOT NULL), 0)::int AS answers,
      (count(i.id) * q.answers_per_item)::int AS wanted,
      count(*) FILTER (WHERE r.state = 'answered')::int AS answered,
      count(*) FILTER (WHERE r.state = 'skipped' AND ${wanting})::int AS skipped,
      count(*) FILTER (WHERE coalesce(r.state, 'open') = 'open' AND ${wanting})::int AS left
    FROM queues q LEFT JOIN (queue_items i JOIN conversations c ON c.id = i.conversation_id) ON i.queue_id = q.id
    LEFT JOIN queue_fills f ON f.id = i.fill_id
    LEFT JOIN reviews r ON r.item_id = i.id AND r.user_id = ${viewer?.id ?? ""}
    WHERE q.id = ANY(${queueIds}::text[]) GROUP BY q.id`;
  return new Map(rows.map(({ id, ...progress }) => [id, progress]));
}
