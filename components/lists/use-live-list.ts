import { type RefObject, useRef, useState } from "react";
import useSWR from "swr";
import { type Page, request, withQuery } from "@/components/api/client";
import { polling } from "@/components/api/use-record";
import { append, type Held, hold, type Identified, refresh, waiting } from "./held-rows";

const PAGE_SIZE = 50;

/** Where the reader was in the list at `url`. */
export type Place = { url: string; scrollTop: number; id: string | null };

export type LiveList<Row> = {
  url: string;
  /** Undefined until the first answer. While `changing`, these are still the previous filter's. */
  rows: Row[] | undefined;
  changing: boolean;
  total: number;
  error: Error | undefined;
  retry: () => void;
  waiting: number;
  reveal: () => void;
  /** Starts again from the newest rows, after a change that the reader made. */
  reload: () => void;
  hasMore: boolean;
  moreState: "idle" | "loading" | Error;
  loadMore: () => void;
  place: RefObject<Place>;
};

/** Polls the first page every `interval` ms, or not at all when that is null. */
export function useLiveList<Row extends Identified>(url: string, interval: number | null): LiveList<Row> {
  const {
    data: head,
    error,
    mutate,
  } = useSWR<Page<Row>, Error>(
    withQuery(url, { limit: PAGE_SIZE }),
    (key: string) => request<Page<Row>>(key),
    interval === null ? { revalidateOnFocus: false } : polling(interval),
  );
  const [held, setHeld] = useState<Held<Row>>();
  const [moreState, setMoreState] = useState<LiveList<Row>["moreState"]>("idle");
  const place = useRef<Place>({ url, scrollTop: 0, id: null });
  const current = held?.url === url ? held : undefined;
  if (head && current?.head !== head) setHeld(current ? refresh(current, head) : hold(url, head));

  async function loadMore(): Promise<void> {
    const cursor = current?.next_cursor;
    if (!cursor || moreState === "loading") return;
    setMoreState("loading");
    try {
      const page = await request<Page<Row>>(withQuery(url, { limit: PAGE_SIZE, cursor }));
      setHeld((now) => (now?.url === url && now.next_cursor === cursor ? append(now, page) : now));
      setMoreState("idle");
    } catch (failure) {
      setMoreState(failure as Error);
    }
  }

  return {
    url,
    rows: error && !current ? undefined : held?.data,
    changing: !current,
    total: held?.head.total ?? 0,
    error,
    retry: () => void mutate(),
    waiting: current ? waiting(current) : 0,
    reveal: () => head && setHeld(hold(url, head)),
    reload: () => void mutate().then((page) => page && setHeld(hold(url, page))),
    hasMore: Boolean(current?.next_cursor),
    moreState,
    loadMore,
    place,
  };
}
