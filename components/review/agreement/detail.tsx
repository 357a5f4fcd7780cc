"use client";
import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, plural } from "@/components/format/numbers";
import { nameInWords } from "@/components/scores/words";
import { Coefficient } from "./coefficient";
import { Pairs } from "./pairs";
import { type Question, useAgreement } from "./use-agreement";

export function Detail({ name, queueId }: Question): ReactNode {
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
