import { recordOf } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { importExperiment } from "@/lib/experiments/import/import";
import { runImportQuerySchema } from "@/lib/experiments/import/schema";
import { describeExperiment } from "@/lib/experiments/results/summary";
import { experimentSchema } from "@/lib/experiments/schema";
import { spool } from "@/lib/files/spool";

export const POST = route(
  {
    summary: "Import a file of finished runs",
    query: runImportQuerySchema,
    body: "CSV, TSV, JSON or JSON Lines, one run a record",
    reply: recordOf(experimentSchema),
  },
  async ({ request, query, projectToWrite }) => {
    const project = await projectToWrite();
    const file = await spool(request.body);
    const id = await importExperiment(project, file, query).finally(() => file.close());
    return { data: await describeExperiment(project, id) };
  },
);
