"use client";

import { FlaskConical } from "lucide-react";
import { useRouter } from "next/navigation";
import { parseAsString, useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useState } from "react";
import useSWR from "swr";
import { requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ONCE, useRecord } from "@/components/api/use-record";
import { EvaluatorPicker } from "@/components/evaluators/evaluator-picker";
import { formatCost, plural, toNumber } from "@/components/format/numbers";
import { ScreenHeader } from "@/components/shell/screen-header";
import { Button, ButtonLink } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Input, Select } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import type { Dataset } from "@/lib/datasets/schema";
import { type CostEstimate, type Experiment, MAX_REPETITIONS } from "@/lib/experiments/schema";
import type { Prompt } from "@/lib/prompts/schema";
import { NO_TASKS, TaskFields, variantsOf } from "./task-fields";

function estimateInWords({ runs, judge_calls, cost, unpriced }: CostEstimate): string {
  const work = `${plural(runs, "run")}${judge_calls > 0 ? ` and ${plural(judge_calls, "judge call")} or more` : ""}.`;
  if (unpriced.length === 0) return `${work} Roughly ${formatCost(cost)}.`;
  return `${work} ${toNumber(cost) > 0 ? `Roughly ${formatCost(cost)}, and more for` : "No price is known for"} ${unpriced.join(", ")}.`;
}

function ExperimentForm({ datasets }: { datasets: Dataset[] }): ReactNode {
  const router = useRouter();
  const { api, href } = useProject();
  const [linked] = useQueryStates({
    dataset: parseAsString,
    version: parseAsString,
    split: parseAsString,
    prompt: parseAsString,
  });
  const [form, setForm] = useState({
    dataset: linked.dataset ?? "",
    version: linked.version ?? "",
    split: linked.split ?? "",
    repetitions: "1",
    name: "",
  });
  const [tasks, setTasks] = useState(NO_TASKS);
  const [evaluators, setEvaluators] = useState<string[]>([]);
  const { data: prompt } = useRecord<Prompt>(linked.prompt && `${api}/prompts/${encodeURIComponent(linked.prompt)}`);
  useEffect(
    () =>
      prompt &&
      setTasks((now) => (now.prompts.length > 0 ? now : { ...now, prompts: [[prompt.name, prompt.version]] })),
    [prompt],
  );
  const { busy, error, run } = useAction();
  const set = (patch: Partial<typeof form>): void => setForm({ ...form, ...patch });
  const dataset = datasets.find(({ id }) => id === form.dataset) ?? (datasets[0] as Dataset);
  const variants = variantsOf(tasks);
  const plan = {
    dataset_id: dataset.id,
    dataset_version: Number(form.version) || undefined,
    split: form.split || undefined,
    variants,
    repetitions: Number(form.repetitions),
    evaluators,
  };
  const estimate = useSWR<CostEstimate, Error>(
    variants.length > 0 && plan,
    () => requestRecord(`${api}/experiments/estimate`, "POST", plan),
    ONCE,
  );
  async function start(): Promise<void> {
    const { id } = await requestRecord<Experiment>(`${api}/experiments`, "POST", {
      ...plan,
      name: form.name.trim() || undefined,
    });
    router.push(`${href}/experiments/${id}`);
  }
  const older = Array.from({ length: Math.min(100, dataset.version - 1) }, (_, back): [string, string] => [
    `${dataset.version - 1 - back}`,
    `Version ${dataset.version - 1 - back}`,
  ]);
  return (
    <form
      className="flex min-h-0 flex-1 flex-col"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy && estimate.data) run(start);
      }}
    >
      <div className="relative flex-1 overflow-y-auto p-4">
        <div className="max-w-2xl space-y-5">
          <div className="grid gap-3 sm:grid-cols-[2fr_1fr_1fr]">
            <Labelled name="Dataset">
              <Select
                options={datasets.map(({ id, name, example_count }) => [
                  id,
                  `${name} (${plural(example_count, "example")})`,
                ])}
                value={dataset.id}
                onPick={(id) => set({ dataset: id, version: "", split: "" })}
              />
            </Labelled>
            <Labelled name="Version">
              <Select
                options={[["", `Newest (${dataset.version})`], ...older]}
                value={form.version}
                onPick={(version) => set({ version })}
              />
            </Labelled>
            <Labelled name="Split">
              <Select
                options={[["", "All examples"], ...dataset.splits.map((split): [string, string] => [split, split])]}
                value={form.split}
                onPick={(split) => set({ split })}
              />
            </Labelled>
          </div>
          <TaskFields tasks={tasks} set={(patch) => setTasks({ ...tasks, ...patch })} />
          <EvaluatorPicker chosen={evaluators} onChange={setEvaluators} />
          <div className="grid gap-3 sm:grid-cols-[1fr_3fr]">
            <Labelled name="Repetitions">
              <Input
                required
                type="number"
                min={1}
                max={MAX_REPETITIONS}
                value={form.repetitions}
                onText={(repetitions) => set({ repetitions })}
              />
            </Labelled>
            <Labelled name="Name">
              <Input
                maxLength={200}
                placeholder="Made from the dataset's"
                value={form.name}
                onText={(name) => set({ name })}
              />
            </Labelled>
          </div>
        </div>
      </div>
      <div className="shrink-0 space-y-2 border-t px-4 py-2.5">
        <Problem error={error ?? estimate.error} />
        <div className="flex items-center gap-3">
          <Button type="submit" look="primary" disabled={!estimate.data || busy}>
            Run the experiment
          </Button>
          <p role="status" className="text-soft">
            {estimate.data
              ? estimateInWords(estimate.data)
              : variants.length === 0
                ? "Choose what to run, and its cost will be estimated here."
                : estimate.isLoading && "Estimating…"}
          </p>
        </div>
      </div>
    </form>
  );
}

export function NewExperimentScreen(): ReactNode {
  const { api, href } = useProject();
  const empty = (
    <EmptyState
      icon={FlaskConical}
      title="An experiment needs a dataset"
      actions={
        <ButtonLink look="primary" href={`${href}/datasets`}>
          Make a dataset
        </ButtonLink>
      }
    >
      Bring a spreadsheet, pick conversations, or have a model write some questions.
    </EmptyState>
  );
  return (
    <>
      <ScreenHeader title="New experiment" parent={{ label: "Experiments", href: `${href}/experiments` }} />
      <Loaded what="datasets" from={useList<Dataset>(`${api}/datasets`)}>
        {(datasets) => (datasets.length > 0 ? <ExperimentForm datasets={datasets} /> : empty)}
      </Loaded>
    </>
  );
}
