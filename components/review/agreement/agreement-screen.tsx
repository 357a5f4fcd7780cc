"use client";

import clsx from "clsx";
import { EyeOff, Scale } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import type { SWRResponse } from "swr";
import { withQuery } from "@/components/api/client";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import { formatCount, plural } from "@/components/format/numbers";
import { ReviewFrame } from "@/components/review/frame";
import { useScoreNames } from "@/components/scores/use-scores";
import { nameInWords } from "@/components/scores/words";
import { ButtonLink } from "@/components/ui/button";
import { Select } from "@/components/ui/controls";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import { distinct } from "@/lib/lists/group";
import type { Agreement } from "@/lib/review/agreement/schema";
import type { Queue } from "@/lib/review/schema";
import { BUILT_IN_NAMES } from "@/lib/scores/names";
import type { ScoreName } from "@/lib/scores/schema";
import { Coefficient } from "./coefficient";
import { Pairs } from "./pairs";

function useAgreement(name: string, queueId: string | null): SWRResponse<Agreement, Error> {
  return useRecord<Agreement>(withQuery(`${useProject().api}/agreement`, { name, queue_id: queueId }), polling(15_000));
}

type Props = { name: string; queueId: string | null };

function Row({ name, queueId, chosen, choose }: Props & { chosen: boolean; choose: () => void }): ReactNode {
  const { href } = useProject();
  const { data, error } = useAgreement(name, queueId);
  const open = data ? data.disagreements - data.settled : 0;
  return (
    <tr className={clsx("tabular-nums *:first:pl-4 *:last:pr-4", chosen && "bg-accent-wash")}>
      <td>
        <button
          type="button"
          aria-pressed={chosen}
          onClick={choose}
          className="block h-8 w-full truncate text-left font-medium first-letter:uppercase"
        >
          {nameInWords(name)}
        </button>
      </td>
      {data ? (
        <>
          <td>{formatCount(data.items)}</td>
          <td>{formatCount(data.raters)}</td>
          <td>
            <Coefficient value={data.krippendorff_alpha} interval={data.alpha_interval} items={data.items} />
          </td>
          <td>
            <Coefficient
              value={data.cohen_kappa}
              interval={data.kappa_interval}
              items={data.items}
              why={data.raters > 2 ? "see each pair" : undefined}
            />
          </td>
          <td className="text-right">
            {data.disagreements === 0 ? (
              <span className="text-xs text-muted">none</span>
            ) : (
              <Link href={withQuery(`${href}/review/agreement/settle`, { name, queue_id: queueId })} className="link">
                {open > 0 ? `Settle ${formatCount(open)}` : `${formatCount(data.settled)} settled`}
              </Link>
            )}
          </td>
        </>
      ) : (
        <td colSpan={5} className="text-muted">
          {error?.message ?? "Loading…"}
        </td>
      )}
    </tr>
  );
}

function Detail({ name, queueId }: Props): ReactNode {
  const { data } = useAgreement(name, queueId);
  if (!data) return null;
  const { items, single_items: single, disagreements } = data;
  return (
    <div className="space-y-6 p-4">
      <div className="max-w-3xl space-y-1">
        <h2 className="text-base font-medium first-letter:uppercase">{nameInWords(name)}</h2>
        <p className="text-soft">
          {items > 0
            ? `Reviewers gave the same label on ${formatCount(items - disagreements)} of the ${plural(items, "item")} that two or more of them labelled.`
            : "No item has been labelled by two people. Give a queue two reviewers an item to learn how far its labels can be trusted."}
          {single > 0 && ` ${plural(single, "item")} with one label ${single === 1 ? "is" : "are"} left out.`}
        </p>
        {data.scale_alpha !== null && (
          <p className="text-soft">
            Alpha that counts near misses on the scale as such:{" "}
            <Coefficient value={data.scale_alpha} interval={data.scale_interval} items={items} />
          </p>
        )}
        {data.partial && (
          <p className="flex items-center gap-2 text-muted">
            <EyeOff /> Labels of items that still wait for your answer in a blind queue are left out.
          </p>
        )}
      </div>
      {items > 0 && <Pairs agreement={data} />}
      <p className="max-w-3xl text-xs text-muted">
        Alpha and kappa are 1 when reviewers always agree, and 0 when they agree no more than chance would make them.
        The ranges are 95% intervals. Settled labels take no part.
      </p>
    </div>
  );
}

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
