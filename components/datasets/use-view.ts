import { parseAsInteger, parseAsString, type UseQueryStatesReturn, useQueryStates } from "nuqs";

const PARAMS = { version: parseAsInteger, split: parseAsString, q: parseAsString, example: parseAsString };

/** What a dataset's screen shows, kept in the URL. With no `version` it follows the newest. */
export function useView(): UseQueryStatesReturn<typeof PARAMS> {
  return useQueryStates(PARAMS);
}
