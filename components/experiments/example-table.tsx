"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { type Page, request, requestAll, withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import { formatCount, toNumber } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import type { ExampleRow, Experiment } from "@/lib/experiments/schema";
import { resultsKey, type ViewQuery } from "./use-view";
import { exampleInWords, formatMean, type Measure } from "./words";

export function ChangeBadge({ change }: Pick<ExampleRow, "change">): ReactNode {
  const tone = { regressed: "bad", error: "warn", improved: "good" } as const;
  if (change === "same" || change === "unscored")
    return <span className="text-xs text-muted">{change === "same" ? "" : "No score"}</span>;
  return (
    <Badge tone={tone[change]} className="capitalize">
      {change}
    </Badge>
  );
}

export function sideInWords(
  { mean, runs }: ExampleRow["candidate"],
  { name, binary }: Pick<Measure, "name" | "binary">,
): string {
  const scores = runs.flatMap((run) => (Object.hasOwn(run.scores, name) && run.scores[name]) || []);
  if (mean === null)
    return (
      runs.find(({ error }) => error)?.error ??
      scores.find(({ error }) => error)?.error ??
      scores[0]?.label ??
      (runs.some(({ status }) => status === "pending") ? "Waiting" : "")
    );
  const scored = scores.filter(({ value }) => value !== null);
  if (runs.length === 1) return scored[0]?.label ?? (binary ? `${mean}` : formatMean(mean));
  return binary ? `${Math.round(toNumber(mean) * scored.length)} of ${scored.length}` : formatMean(mean);
}

type Props = {
  experiment: Experiment;
  view: ViewQuery;
  measure: Pick<Measure, "name" | "binary">;
  names: [baseline: string | undefined, candidate: string];
};

const PAGE = 25;

export function ExampleTable({ experiment, view, measure, names: [baseline, candidate] }: Props): ReactNode {
  const project = useProject();
  const [limit, setLimit] = useState(PAGE);
  const url = withQuery(`${project.api}/experiments/${experiment.id}/examples`, view);
  const load = (): Promise<Page<ExampleRow>> =>
    limit <= 1000
      ? request(withQuery(url, { limit }))
      : requestAll<ExampleRow>(url).then((data) => ({ data, next_cursor: null, total: data.length }));
  const { data, error, mutate } = useSWR<Page<ExampleRow>, Error>([url, limit, resultsKey(experiment)], load, {
    ...ONCE,
    keepPreviousData: true,
  });
  return (
    <Loaded what="examples" from={{ data, error, mutate }}>
      {({ data: rows, total }) => (
        <>
          <table aria-label="Examples" className="plain-table table-fixed">
            <thead>
              <tr>
                <th>Example</th>
                {baseline && <th className="w-1/5 truncate">{baseline}</th>}
                <th className="w-1/5 truncate">{candidate}</th>
                <th className="w-24">Change</th>
              </tr>
            </thead>
            <tbody className="[&_td]:truncate">
              {rows.map((row) => (
                <tr key={row.id}>
                  <td>
                    <Link
                      href={withQuery(`${project.href}/experiments/${experiment.id}/examples/${row.id}`, view)}
                      prefetch={false}
                      className="block truncate py-2 hover:underline"
                    >
                      {exampleInWords(row.example) || "No input"}
                    </Link>
                  </td>
                  {baseline && (
                    <td className="text-soft">{row.baseline ? sideInWords(row.baseline, measure) : "Not shared"}</td>
                  )}
                  <td className="text-soft">{sideInWords(row.candidate, measure)}</td>
                  <td>
                    <ChangeBadge change={row.change} />
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
          {rows.length < total && (
            <p className="flex items-center justify-center gap-3 pt-2 text-muted tabular-nums">
              {formatCount(rows.length)} of {formatCount(total)}
              <Button className="text-ink" onClick={() => setLimit(limit * 4)}>
                Show more
              </Button>
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}
