"use client";

import { ChevronDown, ChevronUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { formatCount } from "@/components/format/numbers";
import { ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import type { Identified } from "./held-rows";
import type { LiveList } from "./use-live-list";

type Props<Row> = { list: LiveList<Row>; id: string; hrefOf: (row: Row) => string };

/** Moves through the list from inside one of its rows. The history entry is replaced, so Back still means the list. */
export function Neighbours<Row extends Identified>({ list, id, hrefOf }: Props<Row>): ReactNode {
  const router = useRouter();
  const rows = list.rows ?? [];
  const position = rows.findIndex((row) => row.id === id);

  const arrive = useEffectEvent((at: number) => {
    list.place.current.id = id;
    if (at >= rows.length - 3) list.loadMore();
  });
  useEffect(() => {
    if (position >= 0) arrive(position);
  }, [position]);

  if (position < 0) return null;
  const [previous, next] = [rows[position - 1], rows[position + 1]];
  const open = (row: Row | undefined) => (): void => row && router.replace(hrefOf(row));
  return (
    <div className="ml-1.5 flex items-center border-l pl-3">
      <span className="mr-1 text-xs text-muted tabular-nums">
        {formatCount(position + 1)} of {formatCount(list.total)}
      </span>
      <ShortcutButton
        look="icon"
        aria-label="Previous"
        shortcut={KEYS.previous}
        disabled={!previous}
        onPress={open(previous)}
      >
        <ChevronUp />
      </ShortcutButton>
      <ShortcutButton look="icon" aria-label="Next" shortcut={KEYS.next} disabled={!next} onPress={open(next)}>
        <ChevronDown />
      </ShortcutButton>
    </div>
  );
}
