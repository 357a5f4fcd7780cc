import type { ReactNode } from "react";
import { toNumber } from "@/components/format/numbers";
import { MIN_ITEMS_FOR_INTERVAL } from "@/lib/stats/agreement";
import type { Interval } from "@/lib/stats/interval";

export function formatCoefficient(value: number): string {
  return toNumber(value)
    .toFixed(2)
    .replace(/^-(?=0\.00)/, "")
    .replace("-", "−");
}

type Props = { value: number | null; interval: Interval | null; items: number; why?: string };

/** A figure with its interval, or with the reason that it has none. */
export function Coefficient({ value, interval, items, why = "no label varies" }: Props): ReactNode {
  if (value === null) return <span className="text-xs text-muted">{items === 0 ? "no shared items" : why}</span>;
  const missing = items < MIN_ITEMS_FOR_INTERVAL ? "too few for an interval" : "too little spread for an interval";
  return (
    <span className="tabular-nums">
      <span className="font-medium">{formatCoefficient(value)}</span>{" "}
      <span className="text-xs text-muted">
        {interval ? `${formatCoefficient(interval.low)} to ${formatCoefficient(interval.high)}` : missing}
      </span>
    </span>
  );
}
