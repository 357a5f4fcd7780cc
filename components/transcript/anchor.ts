import { type RefObject, useEffect, useRef } from "react";
import { useReader } from "./reader";

type Anchor = {
  ref: RefObject<HTMLDivElement | null>;
  "data-anchor": string;
  "aria-current": true | undefined;
  tabIndex: -1;
};

/** Props for the element of a message or step, which comes into view when it is selected from elsewhere. */
export function useAnchor(id: string): Anchor {
  const ref = useRef<HTMLDivElement>(null);
  const selected = useReader().selected === id;
  useEffect(() => {
    const element = ref.current;
    if (!selected || !element || element.contains(document.activeElement)) return;
    element.scrollIntoView({ block: element.offsetHeight > window.innerHeight / 2 ? "start" : "nearest" });
  }, [selected]);
  return { ref, "data-anchor": id, "aria-current": selected || undefined, tabIndex: -1 };
}
