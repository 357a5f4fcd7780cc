"use client";

import clsx from "clsx";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { formatCount, plural } from "@/components/format/numbers";
import { useBounded } from "@/components/ui/bounded";
import { distinct } from "@/lib/lists/group";
import type { Agreement, Pair } from "@/lib/review/agreement/schema";
import { Coefficient } from "./coefficient";

export const raterName = (name: string): string => name || "Unnamed";

function Confusion({ pair: { raters, table, items } }: { pair: Pair }): ReactNode {
  const labels = distinct(table.flatMap((cell) => cell.labels)).sort((a, b) =>
    a.localeCompare(b, undefined, { numeric: true }),
  );
  const { items: shown, more } = useBounded(labels, 12);
  const count = (a: string, b: string): number =>
    table.find((cell) => cell.labels[0] === a && cell.labels[1] === b)?.count ?? 0;
  return (
    <section className="max-w-full overflow-x-auto">
      <h3 className="font-medium">Label by label</h3>
      <p className="mb-2 text-xs text-muted">
        {raterName(raters[0])} down, {raterName(raters[1])} across, on {plural(items, "item")}
      </p>
      <table className="matrix">
        <thead>
          <tr>
            <td />
            {shown.map(([, label]) => (
              <th key={label} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(([, a]) => (
            <tr key={a}>
              <th scope="row">{a}</th>
              {shown.map(([, b]) => (
                <td
                  key={b}
                  className={clsx(
                    "px-3",
                    count(a, b) === 0 ? "text-muted" : a === b ? "bg-accent-wash font-medium" : "bg-hover",
                  )}
                >
                  {formatCount(count(a, b))}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}

/** Each two reviewers on the items that they share. A cell opens their labels against each other. */
export function Pairs({ agreement: { rater_names: names, pairs } }: { agreement: Agreement }): ReactNode {
  const [picked, pick] = useQueryState("pair");
  const keyOf = ({ raters }: Pair): string => raters.join(" and ");
  const chosen = pairs.find((pair) => keyOf(pair) === picked) ?? pairs[0];
  function cell(a: string, b: string): ReactNode {
    const pair = a === b ? undefined : pairs.find(({ raters }) => raters.includes(a) && raters.includes(b));
    if (!pair) return null;
    return (
      <button
        type="button"
        aria-pressed={pair === chosen}
        onClick={() => pick(keyOf(pair))}
        className="size-full rounded-md px-3 py-1.5 hover:bg-hover aria-pressed:bg-accent-wash"
      >
        <Coefficient value={pair.cohen_kappa} interval={pair.kappa_interval} items={pair.items} />
        <span className="block text-xs text-muted">
          same on {formatCount(pair.agreed)} of {formatCount(pair.items)}
        </span>
      </button>
    );
  }
  return (
    <div className="flex flex-wrap gap-x-12 gap-y-6">
      <section className="max-w-full overflow-x-auto">
        <h3 className="font-medium">Reviewer by reviewer</h3>
        <p className="mb-2 text-xs text-muted">Cohen's kappa on the items that both labelled</p>
        <table className="matrix">
          <thead>
            <tr>
              <td />
              {names.slice(1).map((name) => (
                <th key={name} scope="col">
                  {raterName(name)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {names.slice(0, -1).map((a, row) => (
              <tr key={a}>
                <th scope="row">{raterName(a)}</th>
                {names.slice(1).map((b, column) => (
                  <td key={b}>{column >= row && cell(a, b)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {chosen && <Confusion pair={chosen} />}
    </div>
  );
}
