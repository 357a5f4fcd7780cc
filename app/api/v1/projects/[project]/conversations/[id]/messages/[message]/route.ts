import { found } from "@/lib/api/errors";
import { recordOf } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { getConversation, readMessage } from "@/lib/conversations/queries/read";
import { messageSchema } from "@/lib/conversations/schema";

export const GET = route(
  { summary: "One message, whole", reply: recordOf(messageSchema) },
  async ({ project, param }) => {
    const { id } = await getConversation(await project(), param("id"));
    return { data: found(await readMessage(id, param("message")), `message ${param("message")} in this conversation`) };
  },
);
