import useSWR, { type SWRResponse } from "swr";
import { type Page, request, requestAll, withQuery } from "@/components/api/client";
import { type Fetched, useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ONCE, polling } from "@/components/api/use-record";
import { useAfterSave } from "@/components/outbox/use-outbox";
import type { Hidden } from "@/lib/scores/filter";
import type { Score, ScoreName } from "@/lib/scores/schema";

export type LoadedScores = { scores: Score[]; hiddenBy: Hidden };

async function fetchScores(url: string): Promise<LoadedScores> {
  const first = await request<Page<Score> & { hidden_by: Hidden }>(withQuery(url, { limit: 1000 }));
  const scores = first.next_cursor ? await requestAll<Score>(url) : first.data;
  return { scores: scores.toReversed(), hiddenBy: first.hidden_by };
}

/** The scores of one conversation or span, oldest first, kept up to date unless `live` is off. */
export function useScores(filter: Record<string, string>, live = true): SWRResponse<LoadedScores, Error> {
  const response = useSWR<LoadedScores, Error>(
    withQuery(`${useProject().api}/scores`, filter),
    fetchScores,
    live ? polling(5000) : ONCE,
  );
  useAfterSave(() => live && response.mutate());
  return response;
}

export function useScoreNames(wanted = true): Fetched<ScoreName[]> {
  const url = `${useProject().api}/scores/names`;
  return useList<ScoreName>(wanted ? url : null);
}
