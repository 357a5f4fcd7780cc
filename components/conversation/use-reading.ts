import { parseAsArrayOf, parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { useMemo } from "react";
import { entryOfSpan, mayComeLater, outline } from "@/components/transcript/outline";
import type { Reader } from "@/components/transcript/reader";
import { searchPattern } from "@/components/transcript/search";
import type { OnSelect } from "@/components/waterfall/use-span-tree";
import type { Message } from "@/lib/conversations/schema";

/** Keeps the URL short enough for any server; the oldest choices go back to their defaults. */
const MAX_FOLDS = 100;

const PARAMS = {
  q: parseAsString,
  at: parseAsString,
  span: parseAsString,
  open: parseAsArrayOf(parseAsString).withDefault([]),
  closed: parseAsArrayOf(parseAsString).withDefault([]),
  expand: parseAsBoolean.withDefault(false),
};

export type Reading = {
  reader: Reader;
  /** The span whose details are open. */
  openSpan: string | null;
  /** The span to mark in the waterfall. */
  markedSpan: string | null;
  selectSpan: OnSelect;
  closeSpan: () => void;
  /** The URL names something that is not among the loaded messages. */
  seeking: boolean;
  expanded: boolean;
  toggleExpanded: () => void;
};

/** One selection for the transcript and the waterfall, kept in the URL: `at` names a message or step, `span` a span. */
export function useReading(messages: Message[], url: string): Reading {
  const [{ q, at, span, open, closed, expand }, set] = useQueryStates(PARAMS);
  const entries = useMemo(() => outline(messages), [messages]);
  const byId = (id: string): ReturnType<typeof entryOfSpan> => entries.find((entry) => entry.id === id);
  const entry = at ? byId(at) : span ? entryOfSpan(entries, span) : undefined;
  const trail = entry ? [...entry.within, entry.id] : [];

  // What the old selection opened stays open, so that nothing moves under the pointer.
  const kept = [...new Set([...open, ...trail.slice(trail.length > 1 ? 1 : 0).filter((id) => !closed.includes(id))])];
  const selecting = (id: string): { at: string; span: string | null } => ({
    at: id,
    span: span && (byId(id)?.spans[0] ?? null),
  });

  const reader: Reader = {
    selected: entry?.id ?? null,
    trail: new Set(trail),
    search: q ? searchPattern(q) : null,
    isOpen: (key, byDefault) => !closed.includes(key) && (open.includes(key) || expand || byDefault),
    setOpen: (key, opening, select) => {
      const choose = (keys: string[], include: boolean): string[] =>
        [...keys.filter((other) => other !== key), ...(include ? [key] : [])].slice(-MAX_FOLDS);
      set({ open: choose(kept, opening), closed: choose(closed, !opening), ...(select ? selecting(select) : {}) });
    },
    select: (id) => void set({ ...selecting(id), open: kept.slice(-MAX_FOLDS) }),
    showSpan: (key, id) => void set({ at: id, span: key }),
    playgroundUrl: (id) =>
      `${url.replace("/api/v1", "").replace(/conversations\/(?=[^/]+$)/, "playground?conversation=")}&step=${encodeURIComponent(id)}`,
    linkTo: (id) => `${location.origin}${url.replace("/api/v1", "")}?at=${encodeURIComponent(id)}`,
    messageUrl: (id) => `${url}/messages/${encodeURIComponent(id)}`,
  };

  return {
    reader,
    openSpan: span,
    markedSpan: span ?? entry?.spans[0] ?? null,
    selectSpan: (key, above) => {
      const next = entryOfSpan(entries, key, above);
      // Left to itself, the selection follows the span, also into messages that are not loaded yet.
      const inherited = next !== entryOfSpan(entries, key) ? next?.id : undefined;
      set({
        span: key,
        at: inherited ?? null,
        closed: closed.filter((id) => id !== next?.id && !next?.within.includes(id)),
      });
    },
    closeSpan: () => void set({ span: null, at: entry?.id ?? null }),
    seeking: at ? !entry : span !== null && mayComeLater(entries, span),
    expanded: expand,
    toggleExpanded: () => void set({ expand: !expand, open: null, closed: null }),
  };
}

/** For a screen that turns to another conversation in place. The way of reading stays, and the selection does not. */
export function useTurnTo(): (at?: string | null) => void {
  const [, set] = useQueryStates(PARAMS);
  return (at = null) => void set({ at, span: null, open: null, closed: null });
}
