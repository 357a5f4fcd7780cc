import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { stringOf } from "@/lib/json/fields";
import type { ScoreInput } from "@/lib/scores/schema";

/** Why a score has no verdict, with the judge's reply where that could not be read. */
export function ScoreError({ score }: { score: Pick<ScoreInput, "error" | "meta"> }): ReactNode {
  const reply = stringOf(score.meta?.raw_reply);
  return (
    <>
      <p className="verbatim text-warn">{score.error}</p>
      {reply && (
        <Disclosure summary="The judge's reply">
          <p className="verbatim font-mono text-xs">{reply}</p>
        </Disclosure>
      )}
    </>
  );
}
