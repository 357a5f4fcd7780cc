import { z } from "zod";
import { MAX_LIMIT, pageOf, paging, slicePage } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { datasetName, datasetSchema } from "@/lib/datasets/schema";
import { listDatasets } from "@/lib/datasets/store";

export const GET = route(
  {
    summary: "List datasets, the last changed first",
    query: z.object({ name: datasetName.optional(), ...paging(MAX_LIMIT) }),
    reply: pageOf(datasetSchema),
  },
  async ({ project, query }) => slicePage(await listDatasets(await project(), query.name), query),
);
