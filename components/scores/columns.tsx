import { type Column, FIGURE } from "@/components/lists/list-table";
import { Time } from "@/components/ui/facts";
import { oneLine } from "@/components/values/shapes";
import type { ListedScore } from "@/lib/scores/filter";
import { Marked } from "./marked";
import { ScoreButton } from "./score-details";
import { correctionText } from "./words";

export const SCORE_COLUMNS: Column<ListedScore>[] = [
  { id: "target", header: "What it marks", cell: ({ row }) => <Marked score={row.original} /> },
  {
    id: "score",
    header: "Score",
    meta: { className: "w-[32%] @max-xl:w-1/2" },
    cell: ({ row }) => <ScoreButton score={row.original} />,
  },
  {
    id: "words",
    header: "Explanation",
    meta: { className: "w-[24%] text-xs text-soft @max-3xl:hidden" },
    cell: ({ row: { original: score } }) =>
      oneLine(score.error ?? score.explanation ?? (score.correction ? correctionText(score.correction) : ""), 200),
  },
  {
    id: "time",
    header: "Given",
    meta: { className: `w-30 @max-2xl:hidden ${FIGURE}` },
    cell: ({ row }) => <Time iso={row.original.created_at} />,
  },
];
