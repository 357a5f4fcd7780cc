"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import { ScriptedBadge } from "@/components/conversations/totals";
import { plural } from "@/components/format/numbers";
import { ScreenHeader } from "@/components/shell/screen-header";
import { Time } from "@/components/ui/facts";
import { Loaded } from "@/components/ui/loaded";
import { StaleBadge } from "@/components/ui/states";
import type { Experiment } from "@/lib/experiments/schema";
import { ExperimentActions, RunProgress } from "./experiment-actions";
import { Results } from "./results";
import { StatusBadge } from "./score-cell";
import { useExperiment } from "./use-view";

export function aboutExperiment({ example_count, variants, repetitions }: Experiment): string {
  return [
    plural(example_count, "example"),
    plural(variants.length, "variant"),
    ...(repetitions > 1 ? [plural(repetitions, "repetition")] : []),
  ].join(" × ");
}

function Origin({ experiment }: { experiment: Experiment }): ReactNode {
  const { dataset_id, dataset_name, dataset_version, split, created_at } = experiment;
  const { href } = useProject();
  return (
    <p className="text-xs text-muted">
      {dataset_id ? (
        <Link href={`${href}/datasets/${dataset_id}`} className="link">
          {dataset_name} v{dataset_version}
        </Link>
      ) : (
        "Imported"
      )}
      {split && `, ${split}`} · {aboutExperiment(experiment)} · <Time iso={created_at} />
    </p>
  );
}

export function ExperimentScreen({ id }: { id: string }): ReactNode {
  const { href } = useProject();
  const loaded = useExperiment(id);
  const { data, error, mutate } = loaded;
  const note = data && (
    <>
      <StatusBadge experiment={data} />
      {data.meta.scripted === true && <ScriptedBadge />}
      <StaleBadge error={error} />
    </>
  );
  return (
    <>
      <ScreenHeader
        title={data?.name ?? "Experiment"}
        parent={{ label: "Experiments", href: `${href}/experiments` }}
        note={note}
      >
        {data && <ExperimentActions experiment={data} refresh={() => mutate()} />}
      </ScreenHeader>
      <Loaded what="experiment" from={loaded}>
        {(experiment) => (
          <div className="relative space-y-5 overflow-y-auto px-4 pt-3 pb-12">
            <Origin experiment={experiment} />
            <RunProgress experiment={experiment} refresh={() => mutate()} />
            <Results experiment={experiment} />
          </div>
        )}
      </Loaded>
    </>
  );
}
