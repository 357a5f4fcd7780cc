"use client";
import { Scale } from "lucide-react";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ReviewFrame } from "@/components/review/frame";
import { useScoreNames } from "@/components/scores/use-scores";
import { ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/controls";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import { distinct } from "@/lib/lists/group";
import type { Queue } from "@/lib/review/schema";
import { BUILT_IN_NAMES } from "@/lib/scores/names";
import type { ScoreName } from "@/lib/scores/schema";
import { Detail } from "./detail";
import { Row } from "./row";

export function AgreementScreen(): ReactNode {
  const { api, href } = useProject();
  const [{ name, queue_id: queueId }, set] = useQueryStates({ name: parseAsString, queue_id: parseAsString });
  const { data: queues = [] } = useList<Queue>(`${api}/queues`);
  const loaded = useScoreNames();
  const picker = queues.length > 0 && (
    <Select
      aria-label="Queue"
      options={[["", "All conversations"], ...queues.map((queue): [string, string] => [queue.id, queue.name])]}
      value={queueId ?? ""}
      onPick={(id) => set({ queue_id: id || null })}
      className="max-w-56"
    />
  );
  function body(all: ScoreName[]): ReactNode {
    const labelled = all.filter(
      (one) => one.sources.includes("human") && one.labels.length > 0 && !BUILT_IN_NAMES.includes(one.name),
    );
    const names = distinct([...labelled.map((one) => one.name), name]);
    const chosen = name ?? names[0];
    if (chosen === undefined) {
      return (
        <EmptyState
          icon={Scale}
          title="No labels to compare yet"
          actions={<ButtonLink href={`${href}/review`}>See the queues</ButtonLink>}
        >
          When two people have answered the same conversations, this shows how far they agree. A blind queue's labels
          appear as you answer its items.
        </EmptyState>
      );
    }
    return (
      <div className="overflow-y-auto">
        <div className="overflow-x-auto">
          <table aria-label="Agreement" className="plain-table whitespace-nowrap">
            <thead>
              <tr className="*:first:pl-4 *:last:pr-4 *:last:text-right">
                {[
                  "Question",
                  "Shared items",
                  "Reviewers",
                  "Krippendorff's alpha",
                  "Cohen's kappa",
                  "Disagreements",
                ].map((header) => (
                  <th key={header}>{header}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {names.map((one) => (
                <Row key={one} name={one} queueId={queueId} chosen={one === chosen} choose={() => set({ name: one })} />
              ))}
            </tbody>
          </table>
        </div>
        <Detail name={chosen} queueId={queueId} />
      </div>
    );
  }
  return (
    <ReviewFrame actions={picker}>
      <Loaded what="scores" from={loaded}>
        {body}
      </Loaded>
    </ReviewFrame>
  );
}
