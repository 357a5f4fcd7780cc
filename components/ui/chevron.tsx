import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Chevron({ open }: { open: boolean }): ReactNode {
  return <ChevronRight className={clsx("size-3 text-muted motion-safe:transition-transform", open && "rotate-90")} />;
}
