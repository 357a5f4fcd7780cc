import { type KeyboardEvent, type MouseEvent, useMemo, useState } from "react";
import { KEYS, type Shortcut } from "@/components/shortcuts/keys";
import { ancestorKeys, type NodeRow, type Row, visibleRows } from "./rows";

/** `above` holds the span's ancestors, the nearest first. */
export type OnSelect = (key: string, above: string[]) => void;

type SpanTree = {
  visible: Row[];
  folded: ReadonlySet<string>;
  /** The highlighted row. Unlike the selection, it may rest on a gap, and it outlasts a closed panel. */
  cursor: string | null;
  onKeyDown: (event: KeyboardEvent) => void;
  onClick: (event: MouseEvent<HTMLElement>) => void;
};

/** Folding, and the keys of the WAI-ARIA tree pattern. */
export function useSpanTree(rows: Row[], selected: string | null, onSelect: OnSelect): SpanTree {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const [cursor, setCursor] = useState(selected);
  const [followed, setFollowed] = useState(selected);
  if (selected !== followed) {
    setFollowed(selected);
    if (selected !== null) {
      const above = ancestorKeys(rows, selected);
      setCursor(selected);
      setFolded(new Set([...folded].filter((key) => !above.has(key))));
    }
  }
  const visible = useMemo(() => visibleRows(rows, folded), [rows, folded]);
  const nodes = useMemo(() => visible.filter((row) => row.type === "node"), [visible]);
  const find = (key: string | null | undefined): NodeRow | undefined => nodes.find((row) => row.key === key);

  function go(row: NodeRow | undefined): void {
    if (!row) return;
    setCursor(row.key);
    if (row.span) onSelect(row.key, [...ancestorKeys(rows, row.key)].reverse());
  }

  function toggle(key: string): void {
    const next = new Set(folded);
    if (!next.delete(key)) next.add(key);
    setFolded(next);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const at = nodes.findIndex((row) => row.key === cursor);
    const row = nodes[at];
    const actions: [Shortcut, () => void][] = [
      [KEYS.spanDown, () => go(nodes[at + 1])],
      [KEYS.spanUp, () => go(nodes[at - 1])],
      [KEYS.firstSpan, () => go(nodes[0])],
      [KEYS.lastSpan, () => go(nodes.at(-1))],
      [KEYS.open, () => go(row ?? nodes[0])],
      [KEYS.fold, () => (row?.descendants && !folded.has(row.key) ? toggle(row.key) : go(find(row?.parentKey)))],
      [KEYS.unfold, () => row?.descendants && (folded.has(row.key) ? toggle(row.key) : go(nodes[at + 1]))],
    ];
    const action = actions.find(([{ keys }]) => keys[0] === event.key)?.[1];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  function onClick(event: MouseEvent<HTMLElement>): void {
    const target = event.target as Element;
    const row = find(target.closest<HTMLElement>("[data-key]")?.dataset.key);
    // A row may scroll out of the DOM, so the focus stays on the tree.
    event.currentTarget.focus({ preventScroll: true });
    if (row && target.closest("[data-fold]")) toggle(row.key);
    else go(row);
  }

  return { visible, folded, cursor, onKeyDown, onClick };
}
