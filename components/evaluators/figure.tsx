import type { ReactNode } from "react";
import { formatCount, plural, toNumber } from "@/components/format/numbers";
import type { Summary } from "@/lib/evaluators/summary";
import type { Interval } from "@/lib/stats/interval";

const amount = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** Never rounds to 0% or 100% what is neither. */
export function formatRate(given: number): string {
  const rate = toNumber(given);
  return rate === 0 || rate === 1 ? `${rate * 100}%` : `${Math.min(99.9, Math.max(0.1, rate * 100)).toFixed(1)}%`;
}

type Props = { value: number; interval: Interval | null; format?: (value: number) => string; children: ReactNode };

/** A figure never stands without its interval and, in `children`, its count. */
export function Figure({ value, interval, format = formatRate, children }: Props): ReactNode {
  return (
    <span className="block tabular-nums">
      <span className="font-medium">{format(value)}</span>{" "}
      <span className="text-xs text-muted">
        {interval ? `${format(interval.low)} to ${format(interval.high)}` : "too few or too alike for an interval"}
      </span>
      <span className="block text-xs text-muted">{children}</span>
    </span>
  );
}

/** The pass rate, or the mean where nothing passes or fails. */
export function SummaryFigure({ summary }: { summary: Summary | undefined }): ReactNode {
  if (!summary) return <span className="text-muted">No scores outside experiments</span>;
  const { pass_rate: rate, value, errors, undecided } = summary;
  const { mean, interval, conversations, scores } = rate.mean === null ? value : rate;
  const aside = (
    <>
      {undecided > 0 && `, ${formatCount(undecided)} without a value`}
      {errors > 0 && <span className="text-warn">, {plural(errors, "error")}</span>}
    </>
  );
  if (mean === null) return <span className="text-muted">No values{aside}</span>;
  const format = rate.mean === null ? (one: number): string => amount.format(toNumber(one)) : formatRate;
  return (
    <Figure value={mean} interval={interval} format={format}>
      {rate.mean === null ? "mean" : "pass"} in {plural(conversations, "conversation")} outside experiments
      {scores !== conversations && ` (${plural(scores, "score")})`}
      {aside}
    </Figure>
  );
}
