import { recordOf } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { describeFields } from "@/lib/experiments/import/fields";
import { runFieldsSchema } from "@/lib/experiments/import/schema";
import { spool } from "@/lib/files/spool";

export const POST = route(
  {
    summary: "List the fields of a file of runs, and keep nothing",
    body: "The file",
    reply: recordOf(runFieldsSchema),
  },
  async ({ request }) => {
    const file = await spool(request.body);
    return { data: await describeFields(file).finally(() => file.close()) };
  },
);
