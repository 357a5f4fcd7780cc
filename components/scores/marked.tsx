import clsx from "clsx";
import type { ReactNode } from "react";
import { oneLine } from "@/components/values/shapes";
import type { ListedScore } from "@/lib/scores/filter";

/** What a score marks, for a row of a list. */
export function Marked({ score }: { score: ListedScore }): ReactNode {
  const { opening, conversation_id, quote, target, session_id, span_id, trace_id } = score;
  const missing = `${target === "conversation" ? "Session" : target === "span" ? "Span" : "Trace"} ${span_id ?? trace_id ?? session_id}, in no conversation yet`;
  return (
    <>
      <span className={clsx("block truncate", !opening && "text-muted")}>
        {opening ?? (conversation_id ? "No user message" : missing)}
      </span>
      {quote && <span className="block truncate text-xs text-muted">{oneLine(quote, 200)}</span>}
    </>
  );
}
