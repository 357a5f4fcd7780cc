import useSWR, { type SWRConfiguration, type SWRResponse } from "swr";
import { requestAll } from "./client";

export type Fetched<Data> = Pick<SWRResponse<Data, Error>, "data" | "error" | "mutate">;

/** Every page of a short list. */
export function useList<Row>(url: string | null, options?: SWRConfiguration): Fetched<Row[]> {
  // SWR renders again only for the fields that were read, and a caller may pass these on unread.
  const { data, error, mutate } = useSWR<Row[], Error>(url, (key: string) => requestAll<Row>(key), options);
  return { data, error, mutate };
}
