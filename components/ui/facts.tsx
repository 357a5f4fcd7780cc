import type { ReactNode } from "react";
import { formatFullTime, formatTime } from "@/components/format/time";

export function Facts({ children }: { children: ReactNode }): ReactNode {
  return <dl className="flex flex-wrap gap-x-5 gap-y-2">{children}</dl>;
}

export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{name}</dt>
      <dd className="tabular-nums wrap-anywhere">{children}</dd>
    </div>
  );
}

export function Unknown({ why }: { why?: string }): ReactNode {
  return (
    <span className="text-muted" title={why}>
      unknown
    </span>
  );
}

export function Time({ iso, format = formatTime }: { iso: string; format?: (iso: string) => string }): ReactNode {
  return (
    <time dateTime={iso} title={formatFullTime(iso)} className="tabular-nums">
      {format(iso)}
    </time>
  );
}
