"use client";

import { useSelectedLayoutSegment } from "next/navigation";
import { useQueryStates } from "nuqs";
import { createContext, type ReactNode, use } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { POLL_MS } from "@/components/api/use-record";
import { FILTER_PARAMS, filterQuery } from "@/components/filters/params";
import { type LiveList, useLiveList } from "@/components/lists/use-live-list";
import type { Listed } from "@/lib/conversations/filter";

export type ConversationRow = Listed;

type ConversationList = {
  list: LiveList<ConversationRow>;
  /** The filters, as "?tool=refund" or "". */
  query: string;
  listHref: string;
  hrefOf: (row: ConversationRow) => string;
  clearFilters: (() => void) | null;
};

const Context = createContext<ConversationList | null>(null);

/** Sits in the layout, above both the list and a conversation, so the list outlives a visit to one of its rows. */
export function ConversationListProvider({ children }: { children: ReactNode }): ReactNode {
  const project = useProject();
  const [filters, setFilters] = useQueryStates(FILTER_PARAMS);
  const query = filterQuery(filters);
  const inView = useSelectedLayoutSegment() === null;
  // A search reads every message, so it is repeated less often.
  const interval = filters.q ? 5 * POLL_MS : POLL_MS;
  const list = useLiveList<ConversationRow>(`${project.api}/conversations${query}`, inView ? interval : null);
  const base = `${project.href}/conversations`;
  const value: ConversationList = {
    list,
    query,
    listHref: base + query,
    hrefOf: (row) => withQuery(`${base}/${row.id}${query}`, { at: row.match?.message_id }),
    clearFilters: query === "" ? null : () => void setFilters(null),
  };
  return <Context value={value}>{children}</Context>;
}

export function useConversationList(): ConversationList {
  const value = use(Context);
  if (!value) throw new Error("useConversationList needs a ConversationListProvider above it");
  return value;
}
