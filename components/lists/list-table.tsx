"use client";

import { type ColumnDef, tableFeatures, useTable } from "@tanstack/react-table";
import clsx from "clsx";
import { ArrowUp } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import type { MouseEvent, ReactNode } from "react";
import { formatCount, plural } from "@/components/format/numbers";
import { ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { Button } from "@/components/ui/button";
import type { Identified } from "./held-rows";
import { AllBox, RowBox } from "./selection-boxes";
import type { LiveList } from "./use-live-list";
import { useRowKeys } from "./use-row-keys";
import type { Selection } from "./use-selection";

/** `className` sizes, aligns and hides a column's header and cells alike. */
const features = tableFeatures({ columnMeta: {} as { className: string } });

/** The look of a column of numbers or times. */
export const FIGURE = "text-right text-xs text-muted tabular-nums";

export type Column<Row extends Identified> = ColumnDef<typeof features, Row>;

type Props<Row extends Identified> = {
  noun: string;
  list: LiveList<Row>;
  rows: Row[];
  /** The first column is the row's link. */
  columns: Column<Row>[];
  hrefOf: (row: Row) => string;
  selection?: Selection;
};

export function ListTable<Row extends Identified>(props: Props<Row>): ReactNode {
  const { noun, list, rows, columns, hrefOf, selection } = props;
  const router = useRouter();
  const scroller = useRowKeys(list);
  const table = useTable({ features, columns, data: rows, getRowId: (row) => row.id });
  const place = list.place;
  useShortcut(KEYS.select, () => place.current.id && selection?.toggle(place.current.id), selection !== undefined);

  function onRowClick(event: MouseEvent, row: Row): void {
    place.current.id = row.id;
    const target = event.target as Element;
    // A popup is in another part of the page, but its clicks still come through the row that opened it.
    if (
      !event.currentTarget.contains(target) ||
      target.closest("a, label, button") ||
      window.getSelection()?.toString()
    )
      return;
    if (event.metaKey || event.ctrlKey) window.open(hrefOf(row));
    else router.push(hrefOf(row));
  }

  function reveal(): void {
    list.reveal();
    place.current.id = null;
    scroller.current?.scrollTo({ top: 0 });
  }

  return (
    <div className="@container relative flex min-h-0 flex-1 flex-col">
      <div role="status" className="pointer-events-none absolute inset-x-0 top-0.5 z-20 flex justify-center">
        {list.waiting > 0 && (
          <ShortcutButton
            look="primary"
            shortcut={KEYS.reveal}
            onPress={reveal}
            className="pointer-events-auto rounded-full! text-xs shadow-popup"
          >
            <ArrowUp /> {plural(list.waiting, `new ${noun}`)}
          </ShortcutButton>
        )}
      </div>
      <div
        ref={scroller}
        onScroll={(event) => {
          place.current.scrollTop = event.currentTarget.scrollTop;
        }}
        className="relative scroll-pt-8 overflow-y-auto"
      >
        <table
          aria-label={`${noun}s`}
          aria-busy={list.changing}
          className="w-full table-fixed border-separate border-spacing-0 aria-busy:opacity-60"
        >
          <thead className="sticky top-0 z-10 bg-page text-left text-xs text-muted">
            <tr>
              {selection && (
                <td className="h-8 w-8 border-b">
                  <AllBox selection={selection} />
                </td>
              )}
              {table.getFlatHeaders().map((header) => (
                <th
                  key={header.id}
                  scope="col"
                  className={clsx(
                    "h-8 border-b px-2 font-normal first:pl-4 last:pr-4",
                    header.column.columnDef.meta?.className,
                  )}
                >
                  <table.FlexRender header={header} />
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr
                key={row.id}
                onClick={(event) => onRowClick(event, row.original)}
                className="cursor-pointer hover:bg-hover has-checked:bg-accent-wash/60 has-[a:focus]:bg-accent-wash has-[a:focus]:*:first:shadow-[inset_2px_0_var(--color-accent)]"
              >
                {selection && (
                  <td className="h-9.5 border-b">
                    <RowBox selection={selection} id={row.id} />
                  </td>
                )}
                {row.getAllCells().map((cell, position) => (
                  <td
                    key={cell.id}
                    className={clsx(
                      "h-9.5 truncate border-b px-2 first:pl-4 last:pr-4",
                      cell.column.columnDef.meta?.className,
                    )}
                  >
                    {position === 0 ? (
                      <Link
                        href={hrefOf(row.original)}
                        prefetch={false}
                        data-row={row.id}
                        onFocus={() => {
                          place.current.id = row.id;
                        }}
                        className="block py-2 outline-none"
                      >
                        <table.FlexRender cell={cell} />
                      </Link>
                    ) : (
                      <table.FlexRender cell={cell} />
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {list.hasMore && (
          <div className="flex items-center justify-center gap-3 p-4 text-muted tabular-nums">
            {formatCount(rows.length)} of {formatCount(list.total)}
            <Button className="text-ink" onClick={list.loadMore}>
              {list.moreState === "loading" ? "Loading…" : "Load more"}
            </Button>
            {list.moreState instanceof Error && (
              <span role="alert" className="text-bad">
                {list.moreState.message}
              </span>
            )}
          </div>
        )}
      </div>
    </div>
  );
}
