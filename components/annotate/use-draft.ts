import { useState } from "react";
import { orElse } from "@/components/api/storage";
import { stringifyJson, tryParseJson } from "@/lib/json/exact";
import type { Draft } from "./draft";

/** A draft outlives its editor for as long as the tab is open, until it is saved or cancelled. */
export function useDraft(
  key: string,
  fresh: () => Draft,
): [draft: Draft, change: (patch: Partial<Draft>) => void, end: () => void] {
  const item = `toolmark.draft.${key}`;
  const [draft, setDraft] = useState(
    () => (tryParseJson(orElse(() => sessionStorage.getItem(item), null) ?? "") as Draft | undefined) ?? fresh(),
  );
  function change(patch: Partial<Draft>): void {
    setDraft({ ...draft, ...patch });
    orElse(() => sessionStorage.setItem(item, stringifyJson({ ...draft, ...patch })), undefined);
  }
  return [draft, change, () => orElse(() => sessionStorage.removeItem(item), undefined)];
}
