"use client";

import { SearchX, Tag } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useState } from "react";
import { withQuery } from "@/components/api/client";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { SimpleList } from "@/components/lists/simple-list";
import { SCORE_COLUMNS } from "@/components/scores/columns";
import { hrefOfScore } from "@/components/scores/saves";
import { ScoreExport } from "@/components/scores/score-export";
import { useScoreNames } from "@/components/scores/use-scores";
import { nameInWords, SOURCE_WORDS } from "@/components/scores/words";
import { Button } from "@/components/ui/button";
import { Select, Tick } from "@/components/ui/controls";
import { EmptyState } from "@/components/ui/states";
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
        columns={SCORE_COLUMNS}
        hrefOf={(score) => hrefOfScore(project, score)}
        empty={empty}
      />
    </ReviewFrame>
  );
}
