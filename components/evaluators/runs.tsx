"use client";

import type { ReactNode } from "react";
import useSWR, { type SWRResponse } from "swr";
import { type Page, request, withQuery } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { polling } from "@/components/api/use-record";
import { formatCount } from "@/components/format/numbers";
import { FilterLink } from "@/components/scores/filter-link";
import { nameInWords, samplingInWords } from "@/components/scores/words";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Time } from "@/components/ui/facts";
import { ProgressBar } from "@/components/ui/progress-bar";
import type { Evaluation } from "@/lib/evaluators/runs/schema";

const STATUS_WORDS = { watching: "Watching", done: "Done", cancelled: "Stopped", failed: "Failed", running: "Running" };

/** The newest thousand, of one evaluator or of all. */
export function useRuns(evaluator?: string): SWRResponse<Page<Evaluation>, Error> {
  const url = withQuery(`${useProject().api}/evaluations`, { evaluator, limit: 1000 });
  return useSWR<Page<Evaluation>, Error>(url, (key: string) => request<Page<Evaluation>>(key), polling());
}

export function isActive({ status }: Evaluation): boolean {
  return status === "running" || status === "watching";
}

type RowProps = { run: Evaluation; named: boolean; refresh: () => void };

function RunRow({ run, named, refresh }: RowProps): ReactNode {
  const { api } = useProject();
  const { busy, error, run: act } = useAction();
  const { sampling, status, total, pending, scored, skipped, errors, version } = run;
  const button = (words: string, path: string, method: string): ReactNode => (
    <Button
      look="quiet"
      disabled={busy}
      onClick={() => act(() => request(`${api}/evaluations/${run.id}${path}`, method).then(() => refresh()))}
    >
      {words}
    </Button>
  );
  const stopped = status === "cancelled" || status === "failed";
  return (
    <li className="flex flex-wrap items-center gap-x-6 gap-y-1 border-b py-2 pr-2 pl-4">
      <div className="min-w-0 flex-1 basis-56">
        <p className="truncate">
          {named && <span className="font-medium">{nameInWords(run.evaluator)}: </span>}
          {samplingInWords(sampling)}
        </p>
        <p className="text-xs text-muted">
          {version === null ? "Newest version" : `Version ${version}`} · <Time iso={run.created_at} />
          <FilterLink sampling={sampling} />
        </p>
      </div>
      <div className="w-80 max-w-full">
        {status === "running" ? (
          <ProgressBar done={total - pending} total={total}>
            {formatCount(total - pending)} of {formatCount(total)}
          </ProgressBar>
        ) : (
          STATUS_WORDS[status]
        )}
        <p className="text-xs text-muted tabular-nums">
          {formatCount(scored)} scored
          {skipped > 0 && `, did not apply to ${formatCount(skipped)}`}
          {errors > 0 && <span className="text-warn">, {formatCount(errors)} with errors</span>}
          {pending > 0 && status !== "running" && `, ${formatCount(pending)} left`}
        </p>
      </div>
      <div className="flex w-40 justify-end">
        {stopped
          ? button("Resume", "/retry", "POST")
          : errors > 0 && status !== "running" && button("Retry errors", "/retry", "POST")}
        {isActive(run) && button("Stop", "", "DELETE")}
      </div>
      <div className="w-full empty:hidden">
        <Problem error={error ?? run.error} />
      </div>
    </li>
  );
}

type Props = { label: string; runs: Evaluation[]; named?: boolean; refresh: () => void };

export function RunList({ label, runs, named = false, refresh }: Props): ReactNode {
  if (runs.length === 0) return null;
  return (
    <ul aria-label={label}>
      {runs.map((run) => (
        <RunRow key={run.id} run={run} named={named} refresh={refresh} />
      ))}
    </ul>
  );
}
