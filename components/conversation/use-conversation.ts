import { useEffect, useMemo } from "react";
import useSWRInfinite from "swr/infinite";
import { requestRecord, withQuery } from "@/components/api/client";
import { polling, useRecord } from "@/components/api/use-record";
import type { Conversation, Message } from "@/lib/conversations/schema";

const PAGE_SIZE = 50;
const CLIP = 8000;

export type LoadedConversation = {
  conversation: Conversation | undefined;
  messages: Message[];
  error: Error | undefined;
  retry: () => void;
  hasMore: boolean;
  loading: boolean;
  loadMore: () => void;
};

/** Polls the cheapest form of the conversation, and fetches its messages again only when that has changed. */
export function useConversation(url: string | null, live = true): LoadedConversation {
  const {
    data: pages,
    error,
    isValidating,
    mutate,
    setSize,
  } = useSWRInfinite<Conversation, Error>(
    (_index, previous: Conversation | null) =>
      url === null || previous?.next_cursor === null
        ? null
        : withQuery(url, { limit: PAGE_SIZE, clip: CLIP, cursor: previous?.next_cursor }),
    (key: string) => requestRecord<Conversation>(key),
    { revalidateFirstPage: false, revalidateOnFocus: false },
  );
  const pulse = useRecord<Conversation>(live && url ? withQuery(url, { limit: 1, clip: 100 }) : null, polling());
  const conversation = pages?.[0];

  const latest = pulse.data?.updated_at ?? "";
  const outdated = conversation !== undefined && latest > conversation.updated_at && !isValidating && !error;
  useEffect(() => {
    if (outdated) mutate();
  }, [outdated, mutate]);

  // Pages fetched on either side of a change may overlap.
  const messages = useMemo(
    () => [...new Map(pages?.flatMap((page) => page.messages).map((message) => [message.id, message])).values()],
    [pages],
  );
  return {
    conversation,
    messages,
    error: error ?? pulse.error,
    retry: () => void mutate(),
    hasMore: Boolean(pages?.at(-1)?.next_cursor),
    loading: isValidating,
    loadMore: () => void setSize((pages?.length ?? 0) + 1),
  };
}
