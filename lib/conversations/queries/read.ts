import { z } from "zod";
import { found } from "@/lib/api/errors";
import { type Paging, readCursor, toPage } from "@/lib/api/paging";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { unpackBody } from "../body";
import { summaryOf } from "../row";
import type { Conversation, Message, Summary } from "../schema";

/** By its current id, or by any that it had before. */
export async function findConversation(project: Project, id: string): Promise<Summary | undefined> {
  const byId = (current: string) => db().conversation.findFirst({ where: { id: current, projectId: project.id } });
  const direct = await byId(id);
  const alias = direct ? null : await db().conversationAlias.findUnique({ where: { id } });
  const row = direct ?? (alias && (await byId(alias.conversationId)));
  return row ? summaryOf(row) : undefined;
}

export async function getConversation(project: Project, id: string): Promise<Summary> {
  return found(await findConversation(project, id), `conversation ${id} in this project`);
}

export async function readConversation(summary: Summary, { limit, cursor }: Paging): Promise<Conversation> {
  const conversationId = summary.id;
  const after = readCursor(cursor, z.int32()) ?? -1;
  const [header, rows, used] = await Promise.all([
    db().conversationHeader.findUnique({ where: { conversationId } }),
    db().message.findMany({
      where: { conversationId, sequenceNumber: { gt: after } },
      orderBy: { sequenceNumber: "asc" },
      take: limit + 1,
    }),
    db().toolCall.groupBy({ by: ["name"], where: { conversationId }, _count: true }),
  ]);
  const { data, next_cursor } = toPage(rows, limit, summary.message_count, (row) => row.sequenceNumber);
  const described = header && unpackBody<Pick<Conversation, "agents" | "notices">>(header.body);
  return {
    ...summary,
    ...(described ?? { agents: [], notices: [] }),
    used_tools: Object.fromEntries(used.map((tool) => [tool.name, tool._count])),
    messages: data.map((row) => unpackBody<Message>(row.body)),
    next_cursor,
  };
}

export async function readMessage(conversationId: string, id: string): Promise<Message | undefined> {
  const row = await db().message.findFirst({ where: { conversationId, id } });
  return row ? unpackBody<Message>(row.body) : undefined;
}
