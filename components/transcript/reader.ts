import { createContext, use } from "react";

/** What the reader has chosen and opened. The transcript draws from this, and its screen decides where it is kept. */
export type Reader = {
  selected: string | null;
  /** The selected message or step, and all that enclose it. */
  trail: ReadonlySet<string>;
  /** What the reader searched for, to be opened and marked. */
  search: RegExp | null;
  isOpen: (key: string, byDefault: boolean) => boolean;
  /** `select` is the message or step that the fold belongs to. */
  setOpen: (key: string, open: boolean, select?: string) => void;
  select: (id: string) => void;
  showSpan: (key: string, select: string) => void;
  /** Where the model call behind a step opens in the playground. */
  playgroundUrl: (step: string) => string;
  linkTo: (id: string) => string;
  /** Where a message can be fetched with nothing cut. */
  messageUrl: (id: string) => string;
};

export const ReaderContext = createContext<Reader | null>(null);

export function useReader(): Reader {
  const reader = use(ReaderContext);
  if (!reader) throw new Error("A transcript needs a ReaderContext above it");
  return reader;
}
