"use client";

import { SearchX, Tag } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { withQuery } from "@/components/api/client";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { type Column, FIGURE } from "@/components/lists/list-table";
import { SimpleList } from "@/components/lists/simple-list";
import { Marked } from "@/components/scores/marked";
import { hrefOfScore } from "@/components/scores/saves";
import { ScoreButton } from "@/components/scores/score-details";
import { ScoreExport } from "@/components/scores/score-export";
import { useScoreNames } from "@/components/scores/use-scores";
import { correctionText, nameInWords, SOURCE_WORDS } from "@/components/scores/words";
import { Button } from "@/components/ui/button";
import { Select, Tick } from "@/components/ui/controls";
import { Time } from "@/components/ui/facts";
import { EmptyState } from "@/components/ui/states";
import { oneLine } from "@/components/values/shapes";
import { distinct } from "@/lib/lists/group";
import type { Queue } from "@/lib/review/schema";
import type { ListedScore } from "@/lib/scores/filter";
import type { User } from "@/lib/users/schema";
import { ReviewFrame } from "./frame";
import { LabelImportButton } from "./label-import/button";

const PARAMS = {
  name: parseAsString,
  source: parseAsString,
  author: parseAsString,
  queue_id: parseAsString,
  with_deleted: parseAsString,
};

const COLUMNS: Column<ListedScore>[] = [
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

export function ScoresScreen(): ReactNode {
  const project = useProject();
  const [filter, setFilter] = useQueryStates(PARAMS);
  const [imports, setImports] = useState(0);
  const names = useScoreNames();
  const { data: users = [] } = useList<User>("/api/v1/users");
  const { data: queues = [] } = useList<Queue>(`${project.api}/queues`);
  const filtered = Object.values(filter).some(Boolean);
  const picker = (key: keyof typeof PARAMS, label: string, options: [string, string][]): ReactNode => (
    <Select
      aria-label={label}
      className="w-40"
      options={[["", `Any ${label.toLowerCase()}`], ...options]}
      value={filter[key] ?? ""}
      onPick={(value) => setFilter({ [key]: value || null })}
    />
  );
  function imported(): void {
    setImports(imports + 1);
    names.mutate();
  }
  const actions = (
    <>
      <ScoreExport filter={filter} scope={filtered ? "The scores that match" : "All scores"} />
      <LabelImportButton onImported={imported} />
    </>
  );
  const empty = filtered ? (
    <EmptyState
      icon={SearchX}
      title="No score matches"
      actions={<Button onClick={() => setFilter(null)}>Clear the filters</Button>}
    />
  ) : (
    <EmptyState icon={Tag} title="No scores yet">
      Annotate a conversation, work through a queue, or drop a file of labels on this page. An app can send its
      customers' thumbs to <code className="font-mono text-xs">{project.api}/scores</code>.
    </EmptyState>
  );
  return (
    <ReviewFrame actions={actions}>
      <search className="flex shrink-0 flex-wrap items-center gap-1.5 border-b px-4 py-2">
        {picker(
          "name",
          "Name",
          distinct([...(names.data ?? []).map(({ name }) => name), filter.name]).map((name) => [
            name,
            nameInWords(name),
          ]),
        )}
        {picker("source", "Source", Object.entries(SOURCE_WORDS))}
        {picker(
          "author",
          "Reviewer",
          users.map(({ name }) => [name, name]),
        )}
        {picker(
          "queue_id",
          "Queue",
          queues.map(({ id, name }) => [id, name]),
        )}
        <span className="ml-2">
          <Tick checked={filter.with_deleted !== null} onTick={(on) => setFilter({ with_deleted: on ? "true" : null })}>
            With deleted ones
          </Tick>
        </span>
      </search>
      <SimpleList<ListedScore>
        noun="score"
        url={withQuery(`${project.api}/scores`, filter)}
        version={imports}
        columns={COLUMNS}
        hrefOf={(score) => hrefOfScore(project, score)}
        empty={empty}
      />
    </ReviewFrame>
  );
}
