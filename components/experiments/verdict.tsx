"use client";

import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, plural, toNumber } from "@/components/format/numbers";
import { nameInWords } from "@/components/scores/words";
import { useBounded } from "@/components/ui/bounded";
import type { Comparison, Experiment } from "@/lib/experiments/schema";
import { differenceInWords, formatP, shortNames } from "./words";

type Props = {
  experiment: Experiment;
  comparisons: Comparison[];
  baseline: string;
  score: string;
  onPick: (comparison: Comparison) => void;
};

function Undecided({
  comparisons,
  baseline,
  score,
  short,
}: Pick<Props, "comparisons" | "baseline" | "score"> & { short: (name: string) => string }): ReactNode {
  const tested = comparisons.filter((one) => one.score === score && one.p_value !== null);
  const [closest] = tested.toSorted((a, b) => toNumber(a.p_value ?? 1) - toNumber(b.p_value ?? 1));
  return (
    <>
      <p className="text-base font-medium">Inconclusive: nothing is clearly better or worse than {baseline}.</p>
      <p className="text-soft">
        {closest
          ? `The clearest difference on ${nameInWords(score)} is that of ${short(closest.candidate)}: ${differenceInWords(closest)}.`
          : "Fewer than two shared examples have a score under both."}
        {closest?.examples_needed &&
          ` About ${plural(closest.examples_needed, "example")} would settle one of that size, and this has ${formatCount(closest.paired)}.`}
      </p>
    </>
  );
}

/** What the results say, in words, before any figure. */
export function Verdict({ experiment, comparisons, baseline, score, onPick }: Props): ReactNode {
  const short = shortNames(experiment.variants);
  const settled = comparisons.filter(({ verdict }) => verdict !== "inconclusive");
  const { items, more } = useBounded(
    settled.toSorted((a, b) => Number(b.score === score) - Number(a.score === score)),
    4,
  );
  const unpaired = Math.max(0, ...comparisons.map((one) => (one.score === score ? one.unpaired : 0)));
  return (
    <section aria-label="Verdict" className="space-y-1">
      {experiment.status !== "completed" && (
        <p className="text-xs text-muted">
          So far. Wait for the end before you trust it: stopping when a result looks good makes chance look like a
          difference.
        </p>
      )}
      {settled.length === 0 && <Undecided comparisons={comparisons} baseline={baseline} score={score} short={short} />}
      {items.map(([position, one]) => (
        <button
          key={position}
          type="button"
          onClick={() => onPick(one)}
          className="-mx-1.5 flex gap-2 rounded-md px-1.5 py-0.5 text-left text-base hover:bg-hover"
        >
          {one.verdict === "better" ? <ArrowUp className="mt-1 text-good" /> : <ArrowDown className="mt-1 text-bad" />}
          <span>
            <span className="font-medium">{`${short(one.candidate)} is ${one.verdict} on ${nameInWords(one.score)}:`}</span>{" "}
            {differenceInWords(one)}.{" "}
            <span className="text-xs text-muted">{`${formatP(one.adjusted_p_value ?? 1)}, ${plural(one.paired, "example")}`}</span>
          </span>
        </button>
      ))}
      {more}
      {settled.length > 0 && (
        <p className="text-xs text-muted">
          Against {baseline}, with 95% intervals.
          {settled.length < comparisons.length &&
            ` The other ${formatCount(comparisons.length - settled.length)} of ${plural(comparisons.length, "comparison")} are inconclusive.`}
        </p>
      )}
      {unpaired > 0 && experiment.status === "completed" && (
        <p className="text-xs text-warn">
          Up to {plural(unpaired, "example")} could not be compared, for want of a score on one side.
        </p>
      )}
    </section>
  );
}
