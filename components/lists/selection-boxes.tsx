import type { ReactNode } from "react";
import type { Selection } from "./use-selection";

const CELL = "flex h-full cursor-pointer items-center pl-4";

export function AllBox({ selection: { all, ids, toggleAll } }: { selection: Selection }): ReactNode {
  const mark = (box: HTMLInputElement | null): void => {
    if (box) box.indeterminate = ids.length > 0;
  };
  return (
    <label className={CELL}>
      <input ref={mark} type="checkbox" aria-label="Select all that match" checked={all} onChange={toggleAll} />
    </label>
  );
}

/** Out of the tab order, where it would double the stops: the keyboard has `x`. */
export function RowBox({ selection, id }: { selection: Selection; id: string }): ReactNode {
  return (
    <label className={CELL}>
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label="Select"
        className="opacity-40 checked:opacity-100 in-[tr:hover]:opacity-100"
        checked={selection.has(id)}
        onChange={({ nativeEvent }) => selection.toggle(id, (nativeEvent as MouseEvent).shiftKey)}
      />
    </label>
  );
}
