"use client";

import type { ReactNode } from "react";
import { useWhenChanged } from "@/components/api/use-when-changed";
import { useAfterSave } from "@/components/outbox/use-outbox";
import { ErrorState, Skeleton } from "@/components/ui/states";
import type { Identified } from "./held-rows";
import { type Column, ListTable } from "./list-table";
import { useLiveList } from "./use-live-list";

type Props<Row extends Identified> = {
  noun: string;
  url: string;
  columns: Column<Row>[];
  hrefOf: (row: Row) => string;
  empty: ReactNode;
  /** When it changes, the list starts again from the top. */
  version?: number;
};

/** A live, paged list that is one part of a screen. */
export function SimpleList<Row extends Identified>({
  noun,
  url,
  columns,
  hrefOf,
  empty,
  version,
}: Props<Row>): ReactNode {
  const list = useLiveList<Row>(url, 5000);
  useAfterSave(list.reload);
  useWhenChanged(version, list.reload);
  if (list.rows?.length)
    return <ListTable noun={noun} list={list} rows={list.rows} columns={columns} hrefOf={hrefOf} />;
  if (list.error)
    return <ErrorState title={`The ${noun}s could not be loaded`} error={list.error} retry={list.retry} />;
  return !list.rows || list.changing ? <Skeleton label={`Loading ${noun}s`} /> : empty;
}
