import { recordOf } from "@/lib/api/paging";
import { route } from "@/lib/api/route";
import { datasetSchema } from "@/lib/datasets/schema";
import { getDataset } from "@/lib/datasets/store";

export const GET = route({ summary: "A dataset", reply: recordOf(datasetSchema) }, async ({ project, param }) => ({
  data: await getDataset(await project(), param("id")),
}));
