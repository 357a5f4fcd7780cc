"use client";

import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Chevron } from "@/components/ui/chevron";
import { oneLine } from "@/components/values/shapes";
import { useReader } from "./reader";

type Props = {
  foldKey: string;
  /** The message or step that a click selects. */
  owner?: string;
  icon: LucideIcon;
  label: string;
  preview?: string;
  aside?: ReactNode;
  startOpen?: boolean;
  children: ReactNode;
};

/** A quiet line that opens: thinking, a system prompt, a side call. */
export function Fold({
  foldKey,
  owner,
  icon: Icon,
  label,
  preview,
  aside,
  startOpen = false,
  children,
}: Props): ReactNode {
  const reader = useReader();
  const open = reader.isOpen(foldKey, startOpen);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => reader.setOpen(foldKey, !open, owner)}
        className="flex h-7 w-full items-center gap-2 rounded-md px-2.25 text-left text-sm text-muted hover:bg-hover"
      >
        <Icon />
        <span className={clsx("truncate text-soft", preview && "max-w-3/4 shrink-0")}>{label}</span>
        <span className="min-w-0 flex-1 truncate">{!open && preview && oneLine(preview, 120)}</span>
        {aside}
        <Chevron open={open} />
      </button>
      {open && <div className="mb-1 ml-3.75 space-y-1.5 border-l py-1 pl-3.75 text-sm">{children}</div>}
    </div>
  );
}
