import type { SWRResponse } from "swr";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import type { Rubric } from "@/lib/rubrics/schema";

export function useRubrics(): SWRResponse<Rubric[], Error> {
  return useList<Rubric>(`${useProject().api}/rubrics`);
}
