"use client";

import { Hourglass } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/api/use-project";
import { ConversationPane } from "@/components/conversation/conversation-pane";
import { useConversation } from "@/components/conversation/use-conversation";
import { toNumber } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { Select } from "@/components/ui/controls";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/states";
import { oneLine } from "@/components/values/shapes";
import { ValueView } from "@/components/values/value-view";
import type { ExampleRow, RunBrief } from "@/lib/experiments/schema";
import { sideInWords } from "./example-table";
import { firstDifference } from "./first-difference";
import { expectedInWords, type Measure } from "./words";

type SideProps = {
  title: string;
  side: ExampleRow["candidate"];
  run: RunBrief | undefined;
  onRun: (index: number) => void;
  measure: Measure | undefined;
  flagged: string | undefined;
  stopped: boolean;
};

function Side({ title, side, run, onRun, measure, flagged, stopped }: SideProps): ReactNode {
  return (
    <section aria-label={title} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="flex h-10 shrink-0 items-center gap-2 border-b bg-sunken px-4">
        <h2 className="truncate font-medium">{title}</h2>
        {measure && side.mean !== null && <span className="shrink-0 text-muted">{sideInWords(side, measure)}</span>}
        {stopped && <Badge tone="accent">Makes no such call</Badge>}
        {side.runs.length > 1 && (
          <Select
            aria-label={`Run of ${title}`}
            className="ml-auto"
            options={side.runs.map((one, index) => [
              `${index}`,
              `Run ${index + 1}: ${measure ? oneLine(sideInWords({ mean: one.scores[measure.name]?.value ?? null, runs: [one] }, measure), 20) : one.status}`,
            ])}
            value={side.runs.findIndex(({ id }) => id === run?.id)}
            onPick={(index) => onRun(Number(index))}
          />
        )}
      </div>
      {run && run.status !== "pending" ? (
        <ConversationPane
          key={run.conversation_id}
          id={run.conversation_id}
          flag={flagged ? { id: flagged, words: "First differing call" } : undefined}
        />
      ) : (
        <EmptyState icon={Hourglass} title="This run has not ended" />
      )}
    </section>
  );
}

/** Of several runs, the one that shows the change: the candidate's worst against the baseline's best, or the reverse. */
function telling({ runs }: ExampleRow["candidate"], measure: Measure | undefined, best: boolean): number {
  const values = runs.map((run) => toNumber(run.scores[measure?.name ?? ""]?.value ?? Number.NaN));
  const known = values.filter((value) => !Number.isNaN(value));
  return Math.max(
    0,
    values.indexOf(best === (measure?.direction !== "lower") ? Math.max(...known) : Math.min(...known)),
  );
}

type Props = { row: ExampleRow; measure: Measure | undefined; names: [baseline: string, candidate: string] };

export function SideBySide({ row: { example, baseline, candidate, change }, measure, names }: Props): ReactNode {
  const { api } = useProject();
  const [left, setLeft] = useState(() => (baseline ? telling(baseline, measure, change !== "improved") : 0));
  const [right, setRight] = useState(() => telling(candidate, measure, change === "improved"));
  const [before, after] = [baseline?.runs[left], candidate.runs[right]];
  const urlOf = (run: RunBrief | undefined): string | null =>
    run && run.status !== "pending" ? `${api}/conversations/${run.conversation_id}` : null;
  const [a, b] = [useConversation(urlOf(before), false), useConversation(urlOf(after), false)];
  const differing = a.conversation && b.conversation ? firstDifference(a.messages, b.messages) : undefined;
  return (
    <>
      {Object.keys(example.expected).length > 0 && (
        <div className="max-h-1/3 shrink-0 overflow-y-auto border-b px-4 py-1.5">
          <Disclosure
            summary={
              <span className="truncate">
                Expected: <span className="text-muted">{expectedInWords(example)}</span>
              </span>
            }
          >
            <ValueView value={example.expected} />
          </Disclosure>
        </div>
      )}
      <div className="flex min-h-0 flex-1 max-lg:flex-col max-lg:divide-y lg:divide-x">
        {baseline && (
          <Side
            title={names[0]}
            side={baseline}
            run={before}
            onRun={setLeft}
            measure={measure}
            flagged={differing?.[0]}
            stopped={Boolean(differing && !differing[0] && !a.hasMore)}
          />
        )}
        <Side
          title={names[1]}
          side={candidate}
          run={after}
          onRun={setRight}
          measure={measure}
          flagged={differing?.[1]}
          stopped={Boolean(differing && !differing[1] && !b.hasMore)}
        />
      </div>
    </>
  );
}
