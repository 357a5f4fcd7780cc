import type { ReactNode } from "react";
import { formatCount } from "@/components/format/numbers";
import { Fact } from "@/components/ui/facts";
import type { Calibration, Rate } from "@/lib/evaluators/calibration/schema";
import { Figure } from "../figure";
import { itemsInWords } from "../words";

function Share({
  name,
  rate: { rate, interval, hits, count },
  of,
}: {
  name: string;
  rate: Rate;
  of: string;
}): ReactNode {
  return (
    <Fact name={name}>
      {rate === null ? (
        <span className="text-muted">There are none {of}</span>
      ) : (
        <Figure value={rate} interval={interval}>
          {formatCount(hits)} of {formatCount(count)} {of}
        </Figure>
      )}
    </Fact>
  );
}

export function Rates({ calibration }: { calibration: Calibration }): ReactNode {
  const {
    true_positive_rate: tpr,
    true_negative_rate: tnr,
    pass_rate: own,
    corrected,
    withheld,
    cautions,
    level,
  } = calibration;
  return (
    <section aria-label="Rates" className="min-w-0 flex-1 basis-96 space-y-3 pt-0.5">
      <h2 className="font-medium">
        Rates <span className="text-xs font-normal text-muted">with 95% intervals</span>
      </h2>
      <dl className="grid max-w-2xl gap-x-8 gap-y-3 sm:grid-cols-2">
        <Share name="True-positive rate: it passes" rate={tpr} of="that people passed" />
        <Share name="True-negative rate: it fails" rate={tnr} of="that people failed" />
        <Share name="Its own pass rate" rate={own} of="that it scored" />
        <Fact name="Corrected pass rate">
          {corrected ? (
            <Figure value={corrected.rate} interval={corrected.interval}>
              what people would pass of those {itemsInWords(own.count, level)}, going by{" "}
              {formatCount(tpr.count + tnr.count)} labels
            </Figure>
          ) : (
            <>
              <span className="font-medium">Withheld</span>
              <span className="block text-xs text-warn">{withheld}</span>
            </>
          )}
        </Fact>
      </dl>
      {cautions.map((caution) => (
        <p key={caution} className="text-xs text-warn">
          {caution}
        </p>
      ))}
    </section>
  );
}
