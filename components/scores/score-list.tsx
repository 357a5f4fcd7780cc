"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import { useBounded } from "@/components/ui/bounded";
import { PlainText, Prose } from "@/components/values/prose";
import { oneLine } from "@/components/values/shapes";
import { ValueView } from "@/components/values/value-view";
import type { Correction, Score } from "@/lib/scores/schema";
import { hrefOfTarget } from "./saves";
import { ScoreButton } from "./score-details";

function Corrected({ correction }: { correction: Correction }): ReactNode {
  if ("content" in correction) return <Prose text={correction.content} />;
  return (
    <>
      <p className="font-mono text-xs font-medium">{correction.tool_call.name}</p>
      <ValueView value={correction.tool_call.arguments} />
    </>
  );
}

/** Why a score that marks something narrower stands with the whole conversation. */
function Whereabouts({ score }: { score: Score }): ReactNode {
  const project = useProject();
  if (score.target === "conversation") return null;
  if (score.trace_id) {
    return (
      <Link
        href={hrefOfTarget(project, { trace_id: score.trace_id, span_id: score.span_id })}
        prefetch={false}
        className="link text-xs"
      >
        On a {score.target}
      </Link>
    );
  }
  const where = score.detached ? "that is no longer here" : "further on";
  return (
    <p className="verbatim text-xs text-muted">{`On a ${score.target} ${where}: “${oneLine(score.quote ?? "", 160)}”`}</p>
  );
}

type Props = { scores: Score[]; onEdit?: () => void; atTop?: boolean };

/** Bare verdicts share a line, and each score with words has its own. */
export function ScoreList({ scores, onEdit, atTop }: Props): ReactNode {
  const astray = (score: Score): boolean => Boolean(atTop) && score.target !== "conversation";
  const wordy = (score: Score): boolean =>
    Boolean(score.explanation || score.correction || score.error) || astray(score);
  const { items, more } = useBounded(
    scores.toSorted((a, b) => Number(wordy(a)) - Number(wordy(b)) || a.name.localeCompare(b.name)),
  );
  if (scores.length === 0) return null;
  return (
    <ul aria-label="Scores" className="flex flex-wrap gap-x-2 gap-y-0.5 text-sm">
      {items.map(([, score]) => (
        <li key={score.id} className={wordy(score) ? "w-full" : "max-w-full"}>
          <ScoreButton score={score} onEdit={astray(score) ? undefined : onEdit} />
          {wordy(score) && (
            <div className="mb-1 ml-3 border-l py-0.5 pl-2.5 text-soft">
              {astray(score) && <Whereabouts score={score} />}
              {score.correction && <Corrected correction={score.correction} />}
              {score.error && <p className="verbatim text-warn">{score.error}</p>}
              {score.explanation && <PlainText text={score.explanation} />}
            </div>
          )}
        </li>
      ))}
      {more && <li>{more}</li>}
    </ul>
  );
}
