import { MessagesSquare } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import { Duration, ErrorCount } from "@/components/conversations/totals";
import { formatCount } from "@/components/format/numbers";
import { type Column, FIGURE } from "@/components/lists/list-table";
import { Time } from "@/components/ui/facts";
import type { TraceSummary } from "@/lib/spans/schema";

function Name({ trace }: { trace: TraceSummary }): ReactNode {
  return (
    <span className="flex items-center gap-2">
      <span className="truncate">{trace.name || "Unnamed"}</span>
      <span className="font-mono text-xs text-muted @max-xl:hidden">{trace.id.slice(0, 8)}</span>
      <ErrorCount count={trace.error_count} />
    </span>
  );
}

function ConversationLink({ id }: { id: string | null }): ReactNode {
  const { href } = useProject();
  if (id === null) return null;
  return (
    <Link
      href={`${href}/conversations/${id}`}
      prefetch={false}
      className="flex w-fit items-center gap-1.5 py-1 text-xs text-muted hover:text-accent"
    >
      <MessagesSquare /> Read
    </Link>
  );
}

export const TRACE_COLUMNS: Column<TraceSummary>[] = [
  { id: "name", header: "Name", cell: ({ row }) => <Name trace={row.original} /> },
  {
    id: "service",
    header: "Service",
    accessorKey: "service",
    meta: { className: "w-48 text-xs text-muted @max-3xl:hidden" },
  },
  {
    id: "conversation",
    header: "Conversation",
    meta: { className: "w-28 @max-2xl:hidden" },
    cell: ({ row }) => <ConversationLink id={row.original.conversation_id} />,
  },
  {
    id: "spans",
    header: "Spans",
    meta: { className: `w-18 @max-xl:hidden ${FIGURE}` },
    cell: ({ row }) => formatCount(row.original.span_count),
  },
  {
    id: "duration",
    header: "Duration",
    meta: { className: `w-20 ${FIGURE}` },
    cell: ({ row }) => <Duration ms={row.original.duration_ms} />,
  },
  {
    id: "started",
    header: "Started",
    meta: { className: `w-28 @2xl:w-36 ${FIGURE}` },
    cell: ({ row }) => <Time iso={row.original.started_at} />,
  },
];
