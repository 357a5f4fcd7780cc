"use client";

import { Scale, SearchX } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { SimpleList } from "@/components/lists/simple-list";
import { SCORE_COLUMNS } from "@/components/scores/columns";
import { hrefOfScore } from "@/components/scores/saves";
import { ScoreExport } from "@/components/scores/score-export";
import { Select } from "@/components/ui/controls";
import { EmptyState } from "@/components/ui/states";
import type { Evaluator } from "@/lib/evaluators/schema";
import type { ListedScore } from "@/lib/scores/filter";
import { sum } from "@/lib/stats/interval";
import { SummaryFigure } from "./figure";
import { isActive, RunList, type useRuns } from "./runs";
import { useSummaries } from "./use-evaluators";

const SHOWN = { all: {}, failed: { passed: "false" }, passed: { passed: "true" }, errors: { errors: "true" } };
const WORDS = { all: "All scores", failed: "Fails", passed: "Passes", errors: "Errors" };
const SHOW = parseAsStringLiteral(["all", "failed", "passed", "errors"] as const).withDefault("all");

/** The scores all have one name here, and their explanations need the room. */
const WIDTHS: Record<string, string> = {
  score: "w-[24%] @max-xl:w-1/2",
  words: "w-[38%] text-xs text-soft @max-3xl:hidden",
};
const COLUMNS = SCORE_COLUMNS.map((column) => {
  const className = WIDTHS[column.id ?? ""];
  return className ? { ...column, meta: { className } } : column;
});

type Props = { evaluator: Evaluator; runs: ReturnType<typeof useRuns>; runButton: ReactNode };

/** One version's pass rate and scores, under the runs that are going on and the last one. */
export function ScoresPanel({ evaluator: { name, version }, runs, runButton }: Props): ReactNode {
  const project = useProject();
  const [show, setShow] = useQueryState("show", SHOW);
  const { data: summaries } = useSummaries(name);
  const filter = { name, evaluator_version: `${version}`, ...SHOWN[show] };
  const all = runs.data?.data ?? [];
  const current = all.filter((run, index) => isActive(run) || (index === 0 && (run.version ?? version) === version));
  const empty =
    show === "all" ? (
      <EmptyState icon={Scale} title={`Version ${version} has scored nothing yet`} actions={runButton}>
        Run it on past conversations, or on a share of new ones as they come.
      </EmptyState>
    ) : (
      <EmptyState icon={SearchX} title={`No ${WORDS[show].toLowerCase()}`} />
    );
  return (
    <div className="flex h-full flex-col">
      <div className="max-h-48 shrink-0 overflow-y-auto bg-sunken">
        <RunList label="Latest runs" runs={current} refresh={runs.mutate} />
      </div>
      <div className="flex min-h-13 shrink-0 flex-wrap items-center gap-1.5 border-b py-2 pr-2 pl-4">
        <div className="mr-auto">
          {summaries && <SummaryFigure summary={summaries.find((one) => one.version === version)} />}
        </div>
        <Select
          aria-label="Show"
          options={Object.entries(WORDS)}
          value={show}
          onPick={(picked) => setShow(SHOW.parse(picked))}
        />
        <ScoreExport filter={filter} scope={WORDS[show]} />
      </div>
      <SimpleList<ListedScore>
        noun="score"
        url={withQuery(`${project.api}/scores`, filter)}
        version={sum(all.map((run) => (run.status === "done" ? 1 + run.scored : 0)))}
        columns={COLUMNS}
        hrefOf={(score) => hrefOfScore(project, score)}
        empty={empty}
      />
    </div>
  );
}
