import { parseAsArrayOf, parseAsString, useQueryState } from "nuqs";
import { useRef } from "react";
import type { Identified } from "./held-rows";

/** The ids live in the address, whose length is limited. "All" has no limit. */
export const MAX_PICKED = 150;
const ALL = "all";

export type Selection = {
  /** Everything that matches, loaded or not. */
  all: boolean;
  ids: string[];
  has: (id: string) => boolean;
  /** `range` does the same to every row since the one that was last toggled. */
  toggle: (id: string, range?: boolean) => void;
  toggleAll: () => void;
};

export function useSelection(rows: Identified[]): Selection {
  const [stored, store] = useQueryState("selected", parseAsArrayOf(parseAsString).withDefault([]));
  const last = useRef<string>(undefined);
  const all = stored.includes(ALL);
  const has = (id: string): boolean => all || stored.includes(id);

  function toggle(id: string, range = false): void {
    const order = rows.map((row) => row.id);
    const [here, there] = [order.indexOf(id), range && last.current ? order.indexOf(last.current) : -1];
    const touched = there < 0 ? [id] : order.slice(Math.min(here, there), Math.max(here, there) + 1);
    const others = (all ? order : stored).filter((other) => !touched.includes(other));
    last.current = id;
    store((has(id) ? others : [...others, ...touched]).slice(0, MAX_PICKED));
  }

  return { all, ids: all ? [] : stored, has, toggle, toggleAll: () => void store(stored.length > 0 ? [] : [ALL]) };
}
