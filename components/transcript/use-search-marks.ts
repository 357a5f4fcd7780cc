import { type RefObject, useEffect } from "react";

const MAX_MARKS = 1000;

function* ranges(root: Node, pattern: RegExp): Generator<Range> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let found = 0;
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const match of node.textContent?.matchAll(pattern) ?? []) {
      if (++found > MAX_MARKS) return;
      const range = new Range();
      range.setStart(node, match.index);
      range.setEnd(node, match.index + match[0].length);
      yield range;
    }
  }
}

/** Marks a pattern in whatever `root` shows. CSS highlights leave the DOM alone, so no renderer has to know. */
export function useSearchMarks(root: RefObject<HTMLElement | null>, source: string | undefined): void {
  useEffect(() => {
    const element = root.current;
    if (!element || !source || !CSS.highlights) return;
    const mark = (): void =>
      void CSS.highlights.set("search", new Highlight(...ranges(element, new RegExp(source, "giu"))));
    const observer = new MutationObserver(mark);
    observer.observe(element, { subtree: true, childList: true, characterData: true });
    mark();
    return () => {
      observer.disconnect();
      CSS.highlights.delete("search");
    };
  }, [root, source]);
}
