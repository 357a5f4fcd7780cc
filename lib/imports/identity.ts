import { isJsonObject, type Json, stringifyJson } from "@/lib/json/exact";
import { fingerprint, idFrom } from "@/lib/text/hash";

function sorted(value: Json): Json {
  if (Array.isArray(value)) return value.map(sorted);
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, item]) => [key, sorted(item)]));
}

/** Equal for equal records, however they were laid out, encoded or ordered. */
export function contentHash(record: Json): string {
  return fingerprint(stringifyJson(sorted(record)));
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
