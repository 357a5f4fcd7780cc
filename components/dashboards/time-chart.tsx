"use client";

import type { ReactNode } from "react";
import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { AXIS, GRID } from "@/components/charts/look";
import { plural, toNumber } from "@/components/format/numbers";
import { type Figure, MEASURES, type Measured, type Period } from "@/lib/dashboards/schema";
import { ChartMark, DrillLink, Marks } from "./drill-link";
import { type Drawn, useDrawn } from "./palette";
import { basisOf, formatFigure, formatPeriod, formatValue, tickOf } from "./words";

type Row = Period & { index: number };
type Box = { x?: number; y?: number; width?: number; height?: number; payload?: Row };
type Spot = { cx?: number; cy?: number; payload?: Row };
type Props = { data: Measured; kind?: "line" | "bar"; height?: number; threshold?: number };

const MARGIN = { top: 8, right: 6, bottom: 0, left: 0 };
const MANY_POINTS = 40;

const heightOf = (figure?: Figure): number | null => (!figure || figure.value === null ? null : toNumber(figure.value));

function Readout({ data, drawn, row }: { data: Measured; drawn: Drawn[]; row: Row | undefined }): ReactNode {
  if (!row) return null;
  const lines = drawn.flatMap((series) => {
    const figure = series.points[row.index];
    return figure && figure.count + figure.unknown > 0 ? { ...series, figure } : [];
  });
  return (
    <div className="popup max-w-72 space-y-1 px-2.5 py-1.5 text-xs tabular-nums">
      <p className="text-muted">{formatPeriod(data.zone, row)}</p>
      {lines.map(({ id, label, colour, figure }) => (
        <div key={id}>
          <p className="flex items-center gap-1.5">
            <span className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />
            {label && <span className="mr-auto truncate">{label}</span>}
            <span className="font-medium">{formatFigure(data.measure, figure)}</span>
          </p>
          <p className="pl-3.5 text-muted">{basisOf(data.measure, figure)}</p>
        </div>
      ))}
      {lines.length === 0 && <p>Nothing to measure</p>}
    </div>
  );
}

function Legend({ data, drawn }: { data: Measured; drawn: Drawn[] }): ReactNode {
  return (
    <ul className="mt-1.5 text-xs tabular-nums">
      {drawn.map(({ id, label, colour, total }) => (
        <li key={id}>
          <DrillLink
            to={total}
            title={basisOf(data.measure, total)}
            className="flex h-6 items-center gap-1.5 hover:text-accent"
          >
            <span className="size-2 shrink-0 rounded-xs" style={{ background: colour }} />
            <span className="mr-auto truncate text-soft">{label}</span>
            {total.ci_low !== null && (
              <span className="shrink-0 text-muted">
                {formatValue(data.measure, total.ci_low)} to {formatValue(data.measure, total.ci_high)}
              </span>
            )}
            <span className="min-w-11 shrink-0 text-right font-medium">{formatFigure(data.measure, total)}</span>
          </DrillLink>
        </li>
      ))}
    </ul>
  );
}

/** A measure in its buckets: bars where it adds up, else lines. A bucket with nothing in it is a gap. */
export function TimeChart({ data, kind, height = 132, threshold }: Props): ReactNode {
  const { measure, zone } = data;
  const { label, unit, adds } = MEASURES[measure];
  const drawn = useDrawn(data);
  const rows = data.buckets.map((bucket, index): Row => ({ ...bucket, index }));
  const bars = kind ? kind === "bar" : adds;
  // A conversation is in the group of each of its tools and failure modes, so those do not stack.
  const overlaps = data.split === "failure_mode" || (data.split === "tool" && measure !== "tool_calls");
  // With nothing above 0 to go by, recharts counts on in ones, which as shares are 100% and 200%.
  const isNil = unit === "share" && !threshold && drawn.every(({ points }) => points.every(({ value }) => !value));

  function mark(series: Drawn, row: Row | undefined, shape: ReactNode): ReactNode {
    const figure = row && series.points[row.index];
    if (!row || !figure || figure.value === null) return null;
    const about = [formatPeriod(zone, row), series.label, formatFigure(measure, figure)].filter(Boolean).join(", ");
    return (
      <ChartMark key={row.index} to={figure} words={`${about}. Open ${plural(figure.conversations, "conversation")}`}>
        {shape}
      </ChartMark>
    );
  }
  const bar = (series: Drawn, { x, y = 0, width, height: tall = 0, payload }: Box): ReactNode =>
    mark(
      series,
      payload,
      <rect
        x={x}
        y={Math.min(y, y + tall - 1)}
        width={width}
        height={Math.max(1, Math.abs(tall))}
        rx={1.5}
        fill={series.colour}
      />,
    );
  const dot = (series: Drawn, { cx, cy, payload }: Spot): ReactNode =>
    mark(
      series,
      payload,
      <circle
        cx={cx}
        cy={cy}
        r={rows.length > MANY_POINTS ? 1.5 : 2.75}
        fill={series.colour}
        stroke="transparent"
        strokeWidth={12}
      />,
    );
  const band = ({ index }: Row): [number, number] | null => {
    const { ci_low = null, ci_high = null } = data.points[index] ?? {};
    return ci_low === null || ci_high === null ? null : [toNumber(ci_low), toNumber(ci_high)];
  };

  return (
    <div>
      <Marks label={`${data.name ?? label} over time`}>
        <ResponsiveContainer height={height}>
          <ComposedChart data={rows} margin={MARGIN} barCategoryGap="18%" accessibilityLayer={false}>
            <CartesianGrid {...GRID} vertical={false} />
            <XAxis
              {...AXIS}
              dataKey="from"
              scale="band"
              height={22}
              minTickGap={22}
              tickFormatter={(from: string) => tickOf(zone, data.bucket, from)}
            />
            <YAxis
              {...AXIS}
              axisLine={false}
              width={unit === "share" || unit === "number" ? 40 : 54}
              tickSize={2}
              tickCount={3}
              domain={[0, isNil ? 1 : "auto"]}
              allowDecimals={unit !== "count"}
              tickFormatter={(value: number) =>
                value === 0 ? "0" : formatValue(measure, value).replaceAll(" ", "\u00A0")
              }
            />
            <Tooltip
              filterNull={false}
              isAnimationActive={false}
              wrapperStyle={{ zIndex: 20 }}
              cursor={{ stroke: "var(--color-edge)" }}
              content={({ label: from }) => (
                <Readout data={data} drawn={drawn} row={rows.find((row) => row.from === from)} />
              )}
            />
            {!bars && data.groups.length === 0 && (
              <Area
                dataKey={band}
                stroke="none"
                fill={drawn[0]?.colour}
                fillOpacity={0.14}
                activeDot={false}
                isAnimationActive={false}
              />
            )}
            {threshold !== undefined && (
              <ReferenceLine
                y={threshold}
                ifOverflow="extendDomain"
                stroke="var(--color-bad)"
                strokeDasharray="4 4"
                label={{ ...AXIS.tick, value: "Threshold", position: "insideBottomLeft" }}
              />
            )}
            {drawn.map((series) => {
              const shared = { dataKey: ({ index }: Row) => heightOf(series.points[index]), isAnimationActive: false };
              return bars ? (
                <Bar
                  key={series.id}
                  {...shared}
                  stackId={adds && !overlaps ? "all" : undefined}
                  maxBarSize={28}
                  shape={(placed: Box) => <g>{bar(series, placed)}</g>}
                />
              ) : (
                <Line
                  key={series.id}
                  {...shared}
                  stroke={series.colour}
                  strokeWidth={1.75}
                  activeDot={false}
                  dot={(placed: Spot) => dot(series, placed)}
                />
              );
            })}
          </ComposedChart>
        </ResponsiveContainer>
      </Marks>
      {data.groups.length > 0 && <Legend data={data} drawn={drawn} />}
    </div>
  );
}
