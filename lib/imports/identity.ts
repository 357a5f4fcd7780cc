import { type Json, stringifyJson } from "@/lib/json/exact";
import { withSortedKeys } from "@/lib/json/sorted";
import { fingerprint, idFrom } from "@/lib/text/hash";

/** Equal for equal records, however they were laid out, encoded or ordered. */
export function contentHash(record: Json): string {
  return fingerprint(stringifyJson(withSortedKeys(record)));
}

/** Ids for the records of one file. A repeat within it is a conversation of its own: two runs can be the same. */
export function recordIds(project: string): (hash: string) => string {
  const seen = new Map<string, number>();
  return (hash) => {
    const repeat = seen.get(hash) ?? 0;
    seen.set(hash, repeat + 1);
    return idFrom(project, "import", hash, repeat);
  };
}
