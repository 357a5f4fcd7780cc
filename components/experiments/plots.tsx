"use client";

import type { ComponentProps, ReactNode } from "react";
import { CartesianGrid, ErrorBar, ReferenceLine, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS, Figure, GRID, PointWords, reachOf, seriesColour } from "@/components/charts/look";
import { formatCost, formatDuration, plural, toNumber } from "@/components/format/numbers";
import { oneLine } from "@/components/values/shapes";
import type { Comparison, Experiment, Variant } from "@/lib/experiments/schema";
import { groupBy } from "@/lib/lists/group";
import {
  differenceInWords,
  formatDifference,
  formatMean,
  intervalInWords,
  type Measure,
  shortNames,
  summaryOfScore,
} from "./words";

const COLOURS = { better: "var(--color-good)", worse: "var(--color-bad)", inconclusive: "var(--color-muted)" };
const MARGIN = { top: 8, right: 16, bottom: 0, left: 0 };

/** A dot and an interval for each variant. One that clears the zero line is a difference. */
export function DifferencePlot({
  experiment,
  comparisons,
}: {
  experiment: Experiment;
  comparisons: Comparison[];
}): ReactNode {
  const short = shortNames(experiment.variants);
  const points = comparisons.flatMap((one, row) => {
    if (one.difference === null) return [];
    const x = toNumber(one.difference);
    return {
      x,
      row,
      reach: reachOf(x, one.ci_low, one.ci_high),
      colour: COLOURS[one.verdict],
      words: `${short(one.candidate)}\n${differenceInWords(one)}: ${one.verdict}`,
    };
  });
  if (points.length === 0) return null;
  const binary = comparisons.every((one) => one.binary);
  const furthest = Math.max(
    ...points.flatMap(({ x, reach }) => [Math.abs(x - reach[0]), Math.abs(x + reach[1])]),
    binary ? 0.1 : 1e-6,
  );
  const unit = 2 * 10 ** Math.floor(Math.log10(furthest / 2));
  const edge = Math.ceil(furthest / unit) * unit;
  return (
    <Figure
      title="Difference from the baseline"
      note={binary ? "in points" : undefined}
      height={50 + 36 * comparisons.length}
    >
      <ScatterChart margin={MARGIN} accessibilityLayer={false}>
        <CartesianGrid {...GRID} horizontal={false} />
        <XAxis
          {...AXIS}
          type="number"
          dataKey="x"
          domain={[-edge, edge]}
          ticks={[-1, -0.5, 0, 0.5, 1].map((share) => share * edge)}
          tickFormatter={(x: number) => formatDifference(x, binary)}
        />
        <YAxis
          {...AXIS}
          type="number"
          dataKey="row"
          reversed
          axisLine={false}
          width={150}
          domain={[-0.5, comparisons.length - 0.5]}
          ticks={[...comparisons.keys()]}
          tickFormatter={(row: number) =>
            oneLine(short(comparisons[row]?.candidate ?? ""), 24).replaceAll(" ", "\u00a0")
          }
        />
        <ReferenceLine x={0} stroke="var(--color-soft)" />
        <Tooltip cursor={false} content={PointWords} />
        {points.map((point) => (
          <Scatter key={point.row} data={[point]} fill={point.colour} isAnimationActive={false}>
            <ErrorBar
              dataKey="reach"
              direction="x"
              width={0}
              strokeWidth={2}
              stroke={point.colour}
              isAnimationActive={false}
            />
          </Scatter>
        ))}
      </ScatterChart>
    </Figure>
  );
}

export type Placed = { x: number; variant: Variant; series: number; words: string };

type PlotProps = {
  title: string;
  note?: string;
  measure: Measure;
  placed: Placed[];
  axis: ComponentProps<typeof XAxis>;
};

/** Each variant's mean with its interval, against anything. */
export function ScorePlot({ title, note, measure, placed, axis }: PlotProps): ReactNode {
  const points = placed.flatMap(({ x, variant, series, words }) => {
    const summary = summaryOfScore(variant, measure.name);
    if (!summary || summary.mean === null) return [];
    const y = toNumber(summary.mean);
    const said = `${words}\n${formatMean(y)} (${intervalInWords(summary) ?? "no interval"}), ${plural(summary.examples, "example")}`;
    return { x, y, series, reach: reachOf(y, summary.ci_low, summary.ci_high), words: said };
  });
  if (points.length < 2) return null;
  return (
    <Figure title={title} note={note} height={190}>
      <ScatterChart margin={MARGIN} accessibilityLayer={false}>
        <CartesianGrid {...GRID} vertical={false} />
        <XAxis {...AXIS} type="number" dataKey="x" {...axis} />
        <YAxis
          {...AXIS}
          type="number"
          dataKey="y"
          axisLine={false}
          width={40}
          domain={measure.binary ? [0, 1] : ["auto", "auto"]}
        />
        <Tooltip cursor={false} content={PointWords} />
        {[...groupBy(points, (point) => point.series)].map(([series, own]) => (
          <Scatter key={series} data={own} fill={seriesColour(series)} isAnimationActive={false}>
            <ErrorBar
              dataKey="reach"
              direction="y"
              width={0}
              strokeWidth={1.5}
              stroke={seriesColour(series)}
              isAnimationActive={false}
            />
          </Scatter>
        ))}
      </ScatterChart>
    </Figure>
  );
}

export function TradeOffs({
  experiment: { variants },
  measure,
}: {
  experiment: Experiment;
  measure: Measure;
}): ReactNode {
  const against = (key: "cost" | "duration_ms", title: string, format: (amount: number) => string): ReactNode => {
    const placed = variants.flatMap((variant, series) => {
      const amount = variant[key];
      return amount === null
        ? []
        : { x: toNumber(amount), variant, series, words: `${variant.name}, ${format(amount)}` };
    });
    return <ScorePlot title={title} measure={measure} placed={placed} axis={{ tickFormatter: format, tickCount: 4 }} />;
  };
  return (
    <>
      {against("cost", "Against the cost of a run", formatCost)}
      {against("duration_ms", "Against the median time", formatDuration)}
    </>
  );
}

/** `experiments` are of one dataset, newest first. A variant has the colour of its namesake in `current`. */
export function HistoryPlot({
  experiments,
  current,
  measure,
}: {
  experiments: Experiment[];
  current: Experiment;
  measure: Measure;
}): ReactNode {
  const shown = experiments.filter(({ scores }) => scores.some(({ name }) => name === measure.name)).toReversed();
  if (shown.length < 2) return null;
  const placed = shown.flatMap(({ name, variants, dataset_version }, position) =>
    variants.map((variant, index) => ({
      x: position + ((index + 0.5) / variants.length - 0.5) * 0.5,
      variant,
      series: current.variants.findIndex((one) => one.name === variant.name),
      words: `${name}, on version ${dataset_version}\n${variant.name}`,
    })),
  );
  const axis = {
    domain: [-0.5, shown.length - 0.5],
    ticks: [...shown.keys()],
    tickFormatter: (position: number) => oneLine(shown[position]?.name ?? "", 22),
  };
  return <ScorePlot title="Over this dataset's experiments" measure={measure} placed={placed} axis={axis} />;
}
