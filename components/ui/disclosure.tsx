"use client";

import { type ReactNode, useState } from "react";
import { Chevron } from "./chevron";

type Props = { summary: ReactNode; startOpen?: boolean; children: ReactNode };

/** A small fold inside a value or a panel. What it hides is not rendered. */
export function Disclosure({ summary, startOpen = false, children }: Props): ReactNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <div className="min-w-0">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex min-h-6 max-w-full items-center gap-1.5 rounded-sm text-left text-soft hover:text-ink"
      >
        <Chevron open={open} />
        {summary}
      </button>
      {open && <div className="pb-1.5 pl-4.5">{children}</div>}
    </div>
  );
}
