import { type Fetched, useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import type { Rubric } from "@/lib/rubrics/schema";

export function useRubrics(): Fetched<Rubric[]> {
  return useList<Rubric>(`${useProject().api}/rubrics`);
}
