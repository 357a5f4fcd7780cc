import useSWR, { type SWRConfiguration, type SWRResponse } from "swr";
import { requestRecord } from "./client";

export const POLL_MS = 2000;

/** SWR stops polling after an error and backs off for minutes; a live screen should return with its server. */
export function polling(interval = POLL_MS): SWRConfiguration {
  return {
    refreshInterval: interval,
    dedupingInterval: interval / 4,
    onErrorRetry: (_error, _key, _config, revalidate, options) => {
      setTimeout(() => revalidate(options), interval);
    },
  };
}

/** For what does not change by itself. */
export const ONCE: SWRConfiguration = { revalidateOnFocus: false, shouldRetryOnError: false };

export function useRecord<Data>(url: string | null, options: SWRConfiguration = ONCE): SWRResponse<Data, Error> {
  return useSWR<Data, Error>(url, (key: string) => requestRecord<Data>(key), options);
}
