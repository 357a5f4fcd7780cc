import { pageOf, paging } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { filterSchema, matchSchema } from "@/lib/conversations/filter";
import { listConversations } from "@/lib/conversations/queries/list";
import { summarySchema } from "@/lib/conversations/schema";

export const GET = route(
  {
    summary: "List conversations, newest first",
    query: filterSchema.safeExtend(paging()),
    reply: pageOf(summarySchema.extend({ match: matchSchema.optional() })),
  },
  async ({ project, query }) => listConversations(await project(), query),
);
