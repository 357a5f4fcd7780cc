import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { plural } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import type { Comparison, Experiment, ScoreSummary } from "@/lib/experiments/schema";
import { formatMean, intervalInWords } from "./words";

export function VerdictBadge({ comparison: { verdict } }: { comparison: Comparison }): ReactNode {
  if (verdict === "inconclusive") return null;
  return (
    <Badge tone={verdict === "better" ? "good" : "bad"}>
      {verdict === "better" ? <ArrowUp /> : <ArrowDown />} {verdict}
    </Badge>
  );
}

/** A mean never stands without its interval and its counts. */
export function ScoreCell({
  summary,
  comparison,
}: {
  summary: ScoreSummary | undefined;
  comparison?: Comparison | undefined;
}): ReactNode {
  if (!summary) return null;
  const { mean, examples, scored, errors } = summary;
  const sample =
    scored > examples ? `${plural(scored, "run")} of ${plural(examples, "example")}` : plural(examples, "example");
  return (
    <span className="block tabular-nums">
      <span className="flex flex-wrap items-center gap-x-1.5">
        {mean === null ? (
          <span className="text-muted">No score</span>
        ) : (
          <span className="font-medium">{formatMean(mean)}</span>
        )}
        {mean !== null && (
          <span className="text-xs text-muted">
            {intervalInWords(summary) ?? (examples < 2 ? "too few for an interval" : "never varies")}
          </span>
        )}
        {comparison && <VerdictBadge comparison={comparison} />}
      </span>
      <span className="block text-xs text-muted">
        {sample}
        {errors > 0 && <span className="text-bad">, {plural(errors, "error")}</span>}
      </span>
    </span>
  );
}

export function StatusBadge({ experiment: { status } }: { experiment: Experiment }): ReactNode {
  if (status === "completed") return null;
  const tone = { running: "accent", cancelled: "plain", failed: "bad" } as const;
  return (
    <Badge tone={tone[status]} className="capitalize">
      {status}
    </Badge>
  );
}
