import { recordOf } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { previewFile } from "@/lib/datasets/files/read";
import { mappingSchema, previewSchema } from "@/lib/datasets/files/schema";
import { spool } from "@/lib/files/spool";

export const POST = route(
  {
    summary: "Read a file as examples, and keep nothing",
    query: mappingSchema,
    body: "CSV, TSV, xlsx, JSON or JSON Lines",
    reply: recordOf(previewSchema),
  },
  async ({ request, query }) => {
    const file = await spool(request.body);
    return { data: await previewFile(file, query).finally(() => file.close()) };
  },
);
