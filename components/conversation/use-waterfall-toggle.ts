import { parseAsBoolean, useQueryState } from "nuqs";
import { useSyncExternalStore } from "react";

/** Tailwind's `lg`, from which the waterfall fits beside the transcript. */
const WIDE = "(min-width: 64rem)";

function onResize(notify: () => void): () => void {
  const query = window.matchMedia(WIDE);
  query.addEventListener("change", notify);
  return () => query.removeEventListener("change", notify);
}

/** Shown where there is room, unless the URL says otherwise. */
export function useWaterfallToggle(): [shown: boolean, setShown: (shown: boolean) => void] {
  const wide = useSyncExternalStore(
    onResize,
    () => window.matchMedia(WIDE).matches,
    () => true,
  );
  const [chosen, setChosen] = useQueryState("waterfall", parseAsBoolean);
  return [chosen ?? wide, (shown) => void setChosen(shown === wide ? null : shown)];
}
