"use client";

import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { formatDuration, plural } from "@/components/format/numbers";
import { layOut, ticks } from "./rows";
import { COLUMNS, ROW_PX, SpanRowView } from "./span-row";
import type { Span } from "./tree";
import { type OnSelect, useSpanTree } from "./use-span-tree";

export type Selection = { selected: string | null; onSelect: OnSelect };

/** Lies behind the rows, so its lines run down the whole panel. */
function Axis({ axisMs, marks, count }: { axisMs: number; marks: number; count: number }): ReactNode {
  return (
    <div
      className={clsx(
        COLUMNS,
        "pointer-events-none absolute inset-0 overflow-hidden text-2xs text-muted tabular-nums [scrollbar-gutter:stable]",
      )}
    >
      <span className="col-span-2 pl-4 text-xs leading-8">{plural(count, "span")}</span>
      <div aria-hidden="true" className="relative">
        {ticks(axisMs, marks).map((ms) => (
          <span
            key={ms}
            className="absolute inset-y-0 border-l border-line/70 pl-1 leading-8 whitespace-nowrap"
            style={{ left: `${(100 * ms) / axisMs}%` }}
          >
            {ms / axisMs < 1 - 0.55 / marks && (ms === 0 ? "0" : formatDuration(ms))}
          </span>
        ))}
      </div>
    </div>
  );
}

function Idle({ ms, top }: { ms: number; top: number }): ReactNode {
  return (
    <div
      aria-hidden="true"
      style={{ top, height: ROW_PX }}
      className="absolute inset-x-0 flex items-center gap-2 pl-3 text-2xs text-muted tabular-nums"
    >
      <span className="w-3 border-t border-dashed border-edge" />
      {formatDuration(ms)} later
      <span className="flex-1 border-t border-dashed border-edge" />
    </div>
  );
}

export function Waterfall({ spans, selected, onSelect }: Selection & { spans: Span[] }): ReactNode {
  const { rows, axisMs } = useMemo(() => layOut(spans), [spans]);
  const { visible, folded, cursor, onKeyDown, onClick } = useSpanTree(rows, selected, onSelect);
  const at = useMemo(() => visible.findIndex((row) => row.key === cursor), [visible, cursor]);
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: visible.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 12,
    paddingStart: 4,
    paddingEnd: 8,
    // aria-activedescendant needs its row in the DOM, however far away it has scrolled.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), at])].filter((index) => index >= 0).sort((a, b) => a - b),
  });

  // Also when the height changes, since the span's details may open over the row that was just chosen.
  const { width = 0, height = 0 } = virtualizer.scrollRect ?? {};
  useEffect(() => {
    if (cursor !== null && height > 0) document.getElementById(`span-${cursor}`)?.scrollIntoView({ block: "nearest" });
  }, [cursor, height]);

  return (
    <div className="@container relative flex min-h-0 flex-1 flex-col">
      <Axis axisMs={axisMs} marks={width < 560 ? 3 : width < 768 ? 4 : 8} count={spans.length} />
      <div
        ref={scroller}
        role="tree"
        aria-label="Spans"
        aria-activedescendant={at >= 0 ? `span-${cursor}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onClick={onClick}
        className="relative mt-8 min-h-0 flex-1 scroll-py-6 overflow-x-hidden overflow-y-auto border-t -outline-offset-2 aria-[activedescendant]:outline-none focus-visible:**:aria-selected:inset-ring focus-visible:**:aria-selected:inset-ring-accent [scrollbar-gutter:stable]"
      >
        <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const row = visible[index];
            if (row?.type !== "node") return row && <Idle key={row.key} ms={row.ms} top={start} />;
            return (
              <SpanRowView
                key={row.key}
                row={row}
                top={start}
                axisMs={axisMs}
                selected={index === at}
                folded={folded.has(row.key)}
              />
            );
          })}
        </div>
      </div>
    </div>
  );
}
