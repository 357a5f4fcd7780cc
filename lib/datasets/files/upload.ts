import { transaction } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { append } from "../edit";
import type { NewExample } from "../schema";
import { createDataset, getDataset, lockNamed } from "../store";
import type { Upload, UploadQuery } from "./schema";

export function saveUpload(
  project: Project,
  { name, mode }: UploadQuery,
  { examples, notes }: { examples: NewExample[]; notes: string[] },
): Promise<Upload> {
  return transaction(async (tx) => {
    if (mode === "replace")
      return { ...(await createDataset(tx, project, name, examples, "From a file")).dataset, notes };
    const locked = await lockNamed(tx, project, name);
    const { duplicates } = await append(tx, locked, examples, "Added from a file");
    const skipped = duplicates > 0 ? [`Rows that the dataset holds already were left out: ${duplicates}`] : [];
    return { ...(await getDataset(project, locked.id, tx)), notes: [...notes, ...skipped] };
  });
}
