import { type RefObject, useLayoutEffect, useRef } from "react";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import type { LiveList } from "./use-live-list";

const LOOK_AHEAD = 5;

function rowLinks(scroller: HTMLElement | null): HTMLElement[] {
  return [...(scroller?.querySelectorAll<HTMLElement>("a[data-row]") ?? [])];
}

function focusRow(link: HTMLElement | undefined): void {
  link?.focus({ preventScroll: true });
  link?.closest("tr")?.scrollIntoView({ block: "nearest" });
}

/** j and k move the real focus between rows' links, and the list reopens where it was left. Returns the scroller's ref. */
export function useRowKeys<Row>({ url, place, loadMore }: LiveList<Row>): RefObject<HTMLDivElement | null> {
  const scroller = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    if (place.current.url !== url) place.current = { url, scrollTop: 0, id: null };
    scroller.current?.scrollTo({ top: place.current.scrollTop });
    focusRow(rowLinks(scroller.current).find((link) => link.dataset.row === place.current.id));
  }, [url, place]);

  function move(by: number): void {
    const links = rowLinks(scroller.current);
    const from = links.findIndex((link) => link.dataset.row === place.current.id);
    focusRow(links[Math.max(0, Math.min(links.length - 1, from + by))]);
    if (from + by >= links.length - LOOK_AHEAD) loadMore();
  }
  useShortcut(KEYS.next, () => move(1));
  useShortcut(KEYS.previous, () => move(-1));
  return scroller;
}
