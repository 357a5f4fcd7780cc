import useSWR, { type SWRConfiguration, type SWRResponse } from "swr";
import { requestAll } from "./client";

/** Every page of a short list. */
export function useList<Row>(url: string | null, options?: SWRConfiguration): SWRResponse<Row[], Error> {
  return useSWR<Row[], Error>(url, (key: string) => requestAll<Row>(key), options);
}
