import type { SWRResponse } from "swr";
import { withQuery } from "@/components/api/client";
import { type Fetched, useList } from "@/components/api/use-list";
import { type ProjectPaths, useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import type { Catalogue, Evaluator } from "@/lib/evaluators/schema";
import type { Summary } from "@/lib/evaluators/summary";

export function useEvaluators(): Fetched<Evaluator[]> {
  return useList(`${useProject().api}/evaluators`);
}

export function useCatalogue(): SWRResponse<Catalogue, Error> {
  return useRecord("/api/v1/evaluator-catalogue");
}

export function evaluatorPaths(project: ProjectPaths, name: string): { href: string; api: string } {
  const path = `/evaluators/${encodeURIComponent(name)}`;
  return { href: project.href + path, api: project.api + path };
}

export function useSummaries(evaluator?: string): Fetched<Summary[]> {
  return useList(withQuery(`${useProject().api}/evaluations/summary`, { evaluator }), polling(4000));
}
