import type { Db } from "@/lib/db/client";
import { addTo } from "@/lib/lists/group";
import { unpackBody } from "../body";
import type { Message } from "../schema";

/** All messages of each of these conversations. */
export async function messagesOf(tx: Db, ids: string[]): Promise<Map<string, Message[]>> {
  const messages = new Map<string, Message[]>();
  if (ids.length === 0) return messages;
  const rows = await tx.$queryRaw<{ id: string; body: Uint8Array }[]>`
    SELECT conversation_id AS id, body FROM messages WHERE conversation_id = ANY(${ids}::text[]) ORDER BY sequence_number`;
  for (const { id, body } of rows) addTo(messages, id, unpackBody<Message>(body));
  return messages;
}
