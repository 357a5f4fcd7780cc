import { plural } from "@/components/format/numbers";
import { SOURCES } from "@/lib/conversations/schema";

/** What a bulk action applies to. The server resolves `query`, so it reaches rows that were never loaded. */
export type Scope = {
  query: string;
  count: number;
  words: string;
  picked: boolean;
  /** The filter of the list that they were picked in. */
  pickedFrom?: string;
  /** Their order would tell a reviewer something, so a queue takes them at random. */
  shuffled?: boolean;
};

export function pickedScope(ids: string[], pickedFrom = ""): Scope {
  const query = `?${new URLSearchParams([["source", SOURCES.join(",")], ...ids.map((id) => ["id", id])])}`;
  return { query, count: ids.length, words: plural(ids.length, "selected conversation"), picked: true, pickedFrom };
}

export function filterScope(query: string, count: number): Scope {
  const words = plural(count, query === "" ? "conversation" : "matching conversation");
  return { query, count, words: count > 1 ? `All ${words}` : words, picked: false };
}
