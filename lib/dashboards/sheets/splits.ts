import { clean } from "@/lib/text/clean";
import { type ColumnShelf, listColumn, MODES, metaColumn } from "./columns";

/** How a sheet's rows are grouped. Where groups overlap a row is in that of each of its values, and else of its first. */
export type Split = { column: ColumnShelf<string>; overlaps: boolean; keyOf(value: string): string | null };

/** A conversation has any number of tools or failure modes. With `shown`, the others count once, under null. */
export function overlappingSplit(split: "tool" | "failure_mode", shown?: string[]): Split {
  const apart = shown && new Set(shown);
  return {
    column: split === "tool" ? listColumn(split) : MODES,
    overlaps: true,
    keyOf: (name) => (!apart || apart.has(name) ? name : null),
  };
}

export function soleSplit(split: string): Split {
  const isOwn = split === "model" || split === "agent" || split === "prompt";
  const column = isOwn ? listColumn(split) : metaColumn(clean(split).slice("meta.".length));
  return { column, overlaps: false, keyOf: (value) => value };
}
