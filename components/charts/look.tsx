import type { ReactElement, ReactNode } from "react";
import { ResponsiveContainer } from "recharts";
import { toNumber } from "@/components/format/numbers";

/** Series stay clear of red, amber and green, which mean outcomes. */
const SERIES = ["model", "tool", "agent", "retrieval", "check", "chain"];

/** Grey for -1. */
export function seriesColour(index: number): string {
  return `var(--color-kind-${SERIES[index % SERIES.length] ?? "other"})`;
}

export const AXIS = {
  tick: { fill: "var(--color-muted)", fontSize: 11 },
  tickLine: false,
  stroke: "var(--color-edge)",
};
export const GRID = { stroke: "var(--color-line)" };

/** Recharts wants an interval as its reach below and above the point. */
export function reachOf(value: number, low: number | null, high: number | null): [number, number] {
  return [value - toNumber(low ?? value), toNumber(high ?? value) - value];
}

type Hovered = { active?: boolean; payload?: readonly { payload?: { words?: string } }[] };

/** Each point brings its own `words`. */
export function PointWords({ active, payload }: Hovered): ReactNode {
  const words = active && payload?.[0]?.payload?.words;
  return words && <p className="popup verbatim max-w-72 px-2 py-1 text-xs">{words}</p>;
}

export function Figure({
  title,
  note,
  height,
  children,
}: {
  title: string;
  note?: string;
  height: number;
  children: ReactElement;
}): ReactNode {
  return (
    <figure aria-label={title} className="min-w-0">
      <figcaption className="mb-1">
        <span className="font-medium">{title}</span> <span className="text-xs text-muted">{note}</span>
      </figcaption>
      <ResponsiveContainer height={height}>{children}</ResponsiveContainer>
    </figure>
  );
}
