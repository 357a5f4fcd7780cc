import type { ReactNode } from "react";
import { formatTokens } from "@/components/format/numbers";
import { type Column, FIGURE } from "@/components/lists/list-table";
import { Briefs } from "@/components/scores/briefs";
import { Time, Unknown } from "@/components/ui/facts";
import type { ConversationRow } from "./list-context";
import { ToolChips } from "./tool-chips";
import { Cost, Duration, ErrorCount } from "./totals";

/** Keeps the match in view in a narrow column, without cutting through a character. */
function lead(before: string): string {
  const characters = [...before];
  return characters.length > 24 ? `…${characters.slice(-24).join("")}` : before;
}

function Opening({ row }: { row: ConversationRow }): ReactNode {
  const text = row.opening || row.name;
  return (
    <>
      <span className="flex items-center gap-2">
        <span className={text ? "mr-auto truncate" : "mr-auto truncate text-muted"}>{text || "No user message"}</span>
        <ErrorCount count={row.error_count} />
      </span>
      {row.match && (
        <span className="block truncate text-xs text-muted">
          {lead(row.match.before)}
          <mark className="rounded-xs bg-accent-mark text-ink">{row.match.text}</mark>
          {row.match.after}
        </span>
      )}
      <span className="mt-0.5 block truncate text-xs text-muted @2xl:hidden">
        <Time iso={row.started_at} />
        {row.tool_calls.length > 0 && ` · ${row.tool_calls.map(({ name }) => name).join(", ")}`}
      </span>
    </>
  );
}

function Tokens({ row: { input_tokens: input, output_tokens: output } }: { row: ConversationRow }): ReactNode {
  return input === null && output === null ? <Unknown /> : formatTokens((input ?? 0) + (output ?? 0));
}

function Models({ models }: { models: string[] }): ReactNode {
  return (
    <span title={models.join(", ")} className="flex gap-1">
      <span className="truncate">{models[0]}</span>
      {models.length > 1 && `+${models.length - 1}`}
    </span>
  );
}

export const CONVERSATION_COLUMNS: Column<ConversationRow>[] = [
  { id: "opening", header: "Opening request", cell: ({ row }) => <Opening row={row.original} /> },
  {
    id: "tools",
    header: "Tools called",
    meta: { className: "w-[23%] @max-2xl:hidden" },
    cell: ({ row }) => <ToolChips summary={row.original} />,
  },
  {
    id: "scores",
    header: "Scores",
    meta: { className: "w-40 @max-3xl:hidden @7xl:w-56" },
    cell: ({ row }) => <Briefs briefs={row.original.scores} />,
  },
  {
    id: "model",
    header: "Model",
    meta: { className: "w-30 text-xs text-muted @max-5xl:hidden @7xl:w-36" },
    cell: ({ row }) => <Models models={row.original.models} />,
  },
  {
    id: "tokens",
    header: "Tokens",
    meta: { className: `w-17 @max-6xl:hidden ${FIGURE}` },
    cell: ({ row }) => <Tokens row={row.original} />,
  },
  {
    id: "cost",
    header: "Cost",
    meta: { className: `w-21 @max-3xl:hidden ${FIGURE}` },
    cell: ({ row }) => <Cost summary={row.original} short />,
  },
  {
    id: "duration",
    header: "Duration",
    meta: { className: `w-18 @max-6xl:hidden ${FIGURE}` },
    cell: ({ row }) => <Duration ms={row.original.duration_ms} />,
  },
  {
    id: "started",
    header: "Started",
    meta: { className: `w-30 @max-2xl:hidden ${FIGURE}` },
    cell: ({ row }) => <Time iso={row.original.started_at} />,
  },
];
