"use client";
import type { ReactNode } from "react";
import { formatCount, plural } from "@/components/format/numbers";
import { ScoreBadge } from "@/components/scores/score-badge";
import { Callout } from "@/components/ui/callout";
import type { LabelImport } from "@/lib/scores/import/schema";

export function Outcome({
  result: { imported, replaced, unchanged, waiting, sample, notes },
}: {
  result: LabelImport;
}): ReactNode {
  return (
    <div className="space-y-2">
      <p role="status">
        {plural(imported, "new label")}
        {replaced > 0 && `, ${formatCount(replaced)} in place of earlier ones`}
        {unchanged > 0 && `, ${formatCount(unchanged)} already here`}.
      </p>
      {waiting > 0 && (
        <Callout tone="warn">
          {plural(waiting, "label")} match no conversation yet, and will wait for theirs. Check the first two fields if
          you did not expect that.
        </Callout>
      )}
      {notes.map((note) => (
        <Callout key={note} tone="warn">
          {note}
        </Callout>
      ))}
      <ul aria-label="The first labels" className="flex flex-wrap gap-x-3 gap-y-1">
        {sample.map((score) => (
          <li key={score.id} className="flex max-w-full items-center gap-1.5 text-xs text-muted">
            <ScoreBadge score={score} /> {score.author}
          </li>
        ))}
      </ul>
    </div>
  );
}
