import { db } from "@/lib/db/client";
import { batchesOf } from "@/lib/lists/batches";
import { groupBy } from "@/lib/lists/group";
import { unpackBody } from "../body";
import type { Conversation, Message, Summary } from "../schema";

type Header = Pick<Conversation, "agents" | "notices">;
export type Whole = Summary & Header & { messages: Message[] };

const MESSAGES_AT_ONCE = 500;

/** These conversations with all their messages, in the same order. One that is gone by now is left out. */
export async function* readWhole(summaries: Summary[]): AsyncGenerator<Whole> {
  for (const batch of batchesOf(summaries, MESSAGES_AT_ONCE, (summary) => summary.message_count + 1)) {
    const ids = batch.map(({ id }) => id);
    // One statement, so that a conversation that is being assembled again is read from before or after, never between.
    const rows = await db().$queryRaw<{ id: string; body: Uint8Array }[]>`
      SELECT conversation_id AS id, -1 AS position, body FROM conversation_headers
      WHERE conversation_id = ANY(${ids}::text[])
      UNION ALL
      SELECT conversation_id, sequence_number, body FROM messages WHERE conversation_id = ANY(${ids}::text[])
      ORDER BY position`;
    const parts = groupBy(rows, (row) => row.id);
    for (const summary of batch) {
      const [header, ...messages] = parts.get(summary.id) ?? [];
      if (!header) continue;
      const bodies = messages.map(({ body }) => unpackBody<Message>(body));
      yield { ...summary, ...unpackBody<Header>(header.body), messages: bodies };
    }
  }
}
