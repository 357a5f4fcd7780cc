"use client";

import { Scale } from "lucide-react";
import { parseAsNativeArrayOf, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import { filterScope } from "@/components/conversations/scope";
import { formatCount } from "@/components/format/numbers";
import { useScoreNames } from "@/components/scores/use-scores";
import { nameInWords } from "@/components/scores/words";
import { ButtonLink } from "@/components/ui/button";
import { Select, Tick, ticked } from "@/components/ui/controls";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import type { Calibration } from "@/lib/evaluators/calibration/schema";
import type { Evaluator } from "@/lib/evaluators/schema";
import { distinct } from "@/lib/lists/group";
import type { Queue } from "@/lib/review/schema";
import { BUILT_IN_NAMES } from "@/lib/scores/names";
import { EvaluateButton } from "../evaluate-dialog";
import { evaluatorPaths } from "../use-evaluators";
import { itemsInWords } from "../words";
import { ComparedList } from "./compared-list";
import { Matrix, sidesOf } from "./matrix";
import { Rates } from "./rates";

const PARAMS = {
  rubric: parseAsString,
  queue_id: parseAsString,
  passing: parseAsNativeArrayOf(parseAsString),
  human: parseAsString,
  evaluator: parseAsString,
};
const NO_CELL = { human: null, evaluator: null };

function countsInWords({ compared, level, left_out: { tied, unscored, errors } }: Calibration): string {
  const left = [
    tied > 0 && `${formatCount(tied)} where reviewers are split`,
    unscored > 0 && `${formatCount(unscored)} that it has not scored`,
    errors > 0 && `${formatCount(errors)} with an error`,
  ].filter(Boolean);
  return `${itemsInWords(compared, level)} with a settled or majority label.${left.length > 0 ? ` Left out: ${left.join(", ")}.` : ""}`;
}

type Props = { evaluator: Evaluator; newest: boolean };

function Against({ evaluator, newest, rubrics }: Props & { rubrics: string[] }): ReactNode {
  const project = useProject();
  const [{ rubric: picked, queue_id: queueId, passing, ...cell }, set] = useQueryStates(PARAMS);
  const { name, version } = evaluator;
  const rubric = picked ?? [name, "overall"].find((one) => rubrics.includes(one)) ?? rubrics[0] ?? "";
  const { data: queues = [] } = useList<Queue>(`${project.api}/queues`);
  const query = new URLSearchParams([
    ...Object.entries({ rubric, version: `${version}`, queue_id: queueId ?? "" }),
    ...passing.map((label) => ["passing", label]),
  ]);
  const url = `${evaluatorPaths(project, name).api}/calibration`;
  const loaded = useRecord<Calibration>(`${url}?${query}`, { ...polling(5000), keepPreviousData: true });
  function body(calibration: Calibration): ReactNode {
    const { matrix, compared, left_out } = calibration;
    const labels = sidesOf(matrix, "human").toSorted((a, b) =>
      a.label.localeCompare(b.label, undefined, { numeric: true }),
    );
    const passes = labels.flatMap(({ label, passed }) => (passed ? label : []));
    const scope = filterScope(`?${new URLSearchParams({ score: rubric })}`, left_out.unscored);
    const evaluate = newest && left_out.unscored > 0 && (
      <EvaluateButton look="outline" evaluator={name} scope={scope} onStarted={() => loaded.mutate()}>
        Score the labelled ones
      </EvaluateButton>
    );
    if (compared === 0)
      return (
        <EmptyState icon={Scale} title="Nothing has both a label and a score" actions={evaluate}>
          {countsInWords(calibration)}
        </EmptyState>
      );
    return (
      <>
        <div className="space-y-4 p-4">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 text-soft">
            {countsInWords(calibration)} {evaluate}
          </div>
          <div className="flex flex-wrap gap-x-12 gap-y-5">
            <Matrix matrix={matrix} chosen={cell} choose={(chosen) => set(chosen ?? NO_CELL)} />
            <Rates calibration={calibration} />
          </div>
          {(passing.length > 0 || labels.every(({ passed }) => passed === null)) && (
            <fieldset className="flex flex-wrap gap-x-4">
              <legend className="text-xs font-medium text-soft">Which of people's labels pass?</legend>
              {labels.map(({ label }) => (
                <Tick
                  key={label}
                  checked={passes.includes(label)}
                  onTick={(on) => set({ passing: ticked(passes, label, on) })}
                >
                  {label}
                </Tick>
              ))}
            </fieldset>
          )}
        </div>
        <ComparedList
          key={matrix.map(({ count }) => count).join()}
          url={`${url}/items?${query}`}
          cell={cell}
          source={evaluator.type === "judge" ? "judge" : "code"}
          clear={() => set(NO_CELL)}
        />
      </>
    );
  }
  return (
    <>
      <div className="flex flex-wrap items-center gap-1.5 border-b px-4 py-2">
        <span className="text-soft">Against people's labels of</span>
        <Select
          aria-label="Rubric"
          options={distinct([...rubrics, rubric]).map((one) => [one, nameInWords(one)])}
          value={rubric}
          onPick={(one) => set({ rubric: one, passing: null, ...NO_CELL })}
        />
        <span className="text-soft">in</span>
        <Select
          aria-label="Queue"
          className="max-w-56"
          options={[["", "all conversations"], ...queues.map((queue): [string, string] => [queue.id, queue.name])]}
          value={queueId ?? ""}
          onPick={(id) => set({ queue_id: id || null, ...NO_CELL })}
        />
      </div>
      <Loaded what="calibration" from={loaded}>
        {body}
      </Loaded>
    </>
  );
}

export function CalibrationPanel(props: Props): ReactNode {
  const { href } = useProject();
  const none = (
    <EmptyState
      icon={Scale}
      title="No labels to calibrate against"
      actions={<ButtonLink href={`${href}/review`}>See the queues</ButtonLink>}
    >
      Label a random sample in a queue, and this shows how often the evaluator agrees. A blind queue's labels appear as
      you answer its items.
    </EmptyState>
  );
  return (
    <Loaded what="scores" from={useScoreNames()}>
      {(names) => {
        const rubrics = names.flatMap(({ name, sources }) =>
          sources.includes("human") && !BUILT_IN_NAMES.includes(name) ? name : [],
        );
        return rubrics.length === 0 ? none : <Against {...props} rubrics={rubrics} />;
      }}
    </Loaded>
  );
}
