import { Progress } from "@base-ui/react/progress";
import type { ReactNode } from "react";

type Props = { done: number; total: number; children: ReactNode };

/** `children` say in words how far it is. */
export function ProgressBar({ done, total, children }: Props): ReactNode {
  return (
    <Progress.Root value={total > 0 ? done : null} max={total || 1} className="flex min-w-0 items-center gap-3">
      <Progress.Track className="h-1 min-w-10 flex-1 overflow-hidden rounded-full bg-pressed">
        <Progress.Indicator className="w-0 bg-accent transition-[width] duration-300" />
      </Progress.Track>
      <Progress.Label className="shrink-0 text-xs text-muted tabular-nums">{children}</Progress.Label>
    </Progress.Root>
  );
}
