import { useRouter } from "next/navigation";
import { useSWRConfig } from "swr";
import { useProject } from "@/components/api/use-project";
import type { Dataset } from "@/lib/datasets/schema";

/** After a write: goes to the newest version of this dataset. On its own screen, the search and the split stay. */
export function useShowDataset(): (dataset: Dataset) => Promise<void> {
  const router = useRouter();
  const { mutate } = useSWRConfig();
  const { api, href } = useProject();
  return async ({ id }) => {
    await Promise.all(["", "/generations"].map((path) => mutate(`${api}/datasets/${id}${path}`)));
    const page = `${href}/datasets/${id}`;
    if (location.pathname !== page || new URLSearchParams(location.search).has("version")) router.push(page);
  };
}
