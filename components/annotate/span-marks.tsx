"use client";

import { MessageSquarePlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ScoreList } from "@/components/scores/score-list";
import { useScores } from "@/components/scores/use-scores";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Editor } from "./editor";

/** A span's own scores, in its panel. */
export function SpanMarks({ trace_id, span_id }: { trace_id: string; span_id: string }): ReactNode {
  const { data, error } = useScores({ trace_id });
  const [editing, setEditing] = useState(false);
  const scores = data?.scores.filter((score) => score.span_id === span_id) ?? [];
  return (
    <div className="space-y-2">
      <ScoreList scores={scores} onEdit={() => setEditing(true)} />
      {!data && <Problem error={error} />}
      {editing && data ? (
        <Editor noun="span" target={{ trace_id, span_id }} scores={scores} onClose={() => setEditing(false)} />
      ) : (
        <Button look="quiet" className="-ml-2 flex font-normal" onClick={() => setEditing(true)}>
          <MessageSquarePlus className="text-muted" /> Annotate this span
        </Button>
      )}
    </div>
  );
}

/** The scores of a whole trace, which an app gives by its id. */
export function TraceMarks({ traceId }: { traceId: string }): ReactNode {
  return (
    <ScoreList
      scores={useScores({ trace_id: traceId }).data?.scores.filter(({ target }) => target === "trace") ?? []}
    />
  );
}
