import { useState } from "react";
import { orElse } from "@/components/api/storage";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import type { Sheet } from "./sheet";

export type SheetState = { sheet: Sheet; edited: boolean; setSheet: (sheet: Sheet) => void; reset: () => void };

/** The tab keeps each playground's edits, so that a reload or a look at another screen loses nothing. */
export function useSheet(key: string, start: Sheet): SheetState {
  const [edits, setEdits] = useState(() =>
    orElse(() => parseJson(sessionStorage.getItem(key) ?? "null") as unknown as Sheet | null, null),
  );
  function keep(sheet: Sheet | null): void {
    setEdits(sheet);
    orElse(() => sessionStorage.setItem(key, stringifyJson(sheet)), undefined);
  }
  return { sheet: edits ?? start, edited: edits !== null, setSheet: keep, reset: () => keep(null) };
}
