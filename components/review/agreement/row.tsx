"use client";

import clsx from "clsx";
import Link from "next/link";
import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { formatCount } from "@/components/format/numbers";
import { nameInWords } from "@/components/scores/words";
import { Coefficient } from "./coefficient";
import { type Question, useAgreement } from "./use-agreement";

export function Row({ name, queueId, chosen, choose }: Question & { chosen: boolean; choose: () => void }): ReactNode {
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
