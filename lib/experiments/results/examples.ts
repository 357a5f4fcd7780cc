import { type Page, type Paging, slicePage } from "@/lib/api/paging";
import { parseStored } from "@/lib/conversations/row";
import { db } from "@/lib/db/client";
import type { Json } from "@/lib/json/exact";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { mean } from "@/lib/stats/mean";
import type { CompareQuery, ExampleCopy, ExampleRow, ExperimentRun, RunBrief, RunQuery } from "../schema";
import { examplesIn, positionOf } from "../store";
import { contestOf, measureNamed } from "./compare";
import { loadResults, type Results, type ScoredRun, scoreIn } from "./load";

const ORDER: ExampleRow["change"][] = ["regressed", "error", "improved", "same", "unscored"];

const briefOf = ({ id, repetition, status, conversation_id, error, scores }: ScoredRun): RunBrief => ({
  id,
  repetition,
  status,
  conversation_id,
  error,
  scores,
});

function sideOf(runs: ScoredRun[], score: string): ExampleRow["candidate"] {
  const values = runs.flatMap((run) => scoreIn(run, score)?.value ?? []);
  return { mean: values.length > 0 ? mean(values) : null, runs: runs.map(briefOf) };
}

const runsBy = ({ runs }: Results, variant: number): Map<string, ScoredRun[]> =>
  groupBy(
    runs.filter((run) => run.variant === variant),
    (run) => run.key,
  );

/** The worst regressions first. With no baseline, errors and then the worst scores. */
export async function listExampleRows(
  project: Project,
  id: string,
  query: CompareQuery & Paging & { example?: string | undefined },
): Promise<Page<ExampleRow>> {
  const { results, base, baseline, candidates } = await contestOf(project, id, query);
  const candidate =
    query.candidate === undefined ? (candidates[0] ?? 0) : positionOf(results.experiment, query.candidate);
  const { name = "", direction = "higher" } = results.measures.length > 0 ? measureNamed(results, query.score) : {};
  const sign = direction === "higher" ? 1 : -1;
  const earlier = candidates.includes(candidate) ? runsBy(base, baseline) : undefined;
  const rows = [...runsBy(results, candidate)].flatMap(([key, runs]) => {
    if ((query.example ?? key) !== key) return [];
    const before = earlier?.get(key);
    const sides = { baseline: before ? sideOf(before, name) : null, candidate: sideOf(runs, name) };
    const [from, to] = [sides.baseline?.mean ?? null, sides.candidate.mean];
    const gain = to === null ? 0 : sign * (to - (from ?? (earlier ? to : 0)));
    const broken = [...runs, ...(before ?? [])].some((run) => run.status === "failed" || scoreIn(run, name)?.error);
    const moved = from !== null && Math.abs(gain) > 1e-12 ? (gain < 0 ? "regressed" : "improved") : undefined;
    const change: ExampleRow["change"] =
      moved ?? (broken ? "error" : to === null || (earlier && from === null) ? "unscored" : "same");
    return { id: key, position: runs[0]?.example ?? 0, change, ...sides, rank: change === "improved" ? -gain : gain };
  });
  const page = slicePage(
    rows.sort((a, b) => ORDER.indexOf(a.change) - ORDER.indexOf(b.change) || a.rank - b.rank),
    query,
  );
  const examples = await examplesIn(
    id,
    page.data.map(({ position }) => position),
  );
  return {
    ...page,
    data: page.data.map(({ position, rank: _, ...row }) => ({
      ...row,
      example: examples.get(position) as ExampleCopy,
    })),
  };
}

export async function listRuns(project: Project, id: string, query: RunQuery & Paging): Promise<Page<ExperimentRun>> {
  const { experiment, runs } = await loadResults(project, id);
  const variant = query.variant === undefined ? undefined : positionOf(experiment, query.variant);
  const page = slicePage(
    runs.filter((run) => (variant ?? run.variant) === run.variant && (query.status ?? run.status) === run.status),
    query,
  );
  const examples = await examplesIn(
    id,
    page.data.map((run) => run.example),
  );
  const rows = await db().run.findMany({
    where: { id: { in: page.data.map((run) => run.id) } },
    select: { id: true, traceId: true, output: true },
  });
  const stored = new Map(rows.map((row) => [row.id, row]));
  const data = page.data.map((run) => ({
    ...briefOf(run),
    variant: experiment.variants[run.variant]?.name ?? "",
    example: examples.get(run.example) as ExampleCopy,
    trace_id: stored.get(run.id)?.traceId ?? "",
    output: parseStored<Json>(stored.get(run.id)?.output ?? "null"),
    duration_ms: run.duration_ms,
  }));
  return { ...page, data };
}
