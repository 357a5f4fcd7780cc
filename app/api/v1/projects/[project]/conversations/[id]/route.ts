import { z } from "zod";
import { clipParameter, clipped } from "@/lib/api/clip";
import { MAX_LIMIT, paging, recordOf } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { getConversation, readConversation } from "@/lib/conversations/queries/read";
import { conversationSchema } from "@/lib/conversations/schema";

export const GET = route(
  {
    summary: "A conversation with its agents and a page of its messages",
    query: z.object({ ...paging(MAX_LIMIT), clip: clipParameter }),
    reply: recordOf(conversationSchema),
  },
  async ({ project, param, query }) => {
    const conversation = await readConversation(await getConversation(await project(), param("id")), query);
    return {
      data: { ...conversation, messages: conversation.messages.map((message) => clipped(message, query.clip)) },
    };
  },
);
