import type { SWRResponse } from "swr";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import type { Agreement } from "@/lib/review/agreement/schema";

export type Question = { name: string; queueId: string | null };

export function useAgreement(name: string, queueId: string | null): SWRResponse<Agreement, Error> {
  return useRecord<Agreement>(withQuery(`${useProject().api}/agreement`, { name, queue_id: queueId }), polling(15_000));
}
