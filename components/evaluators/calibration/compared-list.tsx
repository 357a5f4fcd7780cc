"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import useSWRInfinite from "swr/infinite";
import { type Page, request, withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { formatCount } from "@/components/format/numbers";
import { hrefOfTarget } from "@/components/scores/saves";
import { ScoreBadge } from "@/components/scores/score-badge";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { oneLine } from "@/components/values/shapes";
import type { Compared } from "@/lib/evaluators/calibration/schema";
import { groupBy } from "@/lib/lists/group";
import { NOTE } from "@/lib/scores/names";
import type { Cell } from "./matrix";

const GRID = "grid gap-x-6 gap-y-1.5 px-4 md:grid-cols-3";
const BARE = { name: "label", labels: [], value: null };

function Row({ item, source }: { item: Compared; source: "code" | "judge" }): ReactNode {
  const { human, evaluator, opening, quote } = item;
  return (
    <li className={`${GRID} border-b py-2.5`}>
      <div className="min-w-0">
        <Link
          href={hrefOfTarget(useProject(), item)}
          prefetch={false}
          className="line-clamp-2 wrap-anywhere hover:underline"
        >
          {opening ?? "No user message"}
        </Link>
        {quote && <p className="truncate text-xs text-muted">{oneLine(quote, 200)}</p>}
      </div>
      <div className="min-w-0 space-y-0.5">
        <ScoreBadge score={{ ...BARE, ...human, source: "human" }} nameless />
        {[...groupBy(human.said, ({ author }) => author ?? "Unnamed")].map(([author, said]) => (
          <p key={author} className="verbatim text-xs text-soft">
            <span className="text-muted">{author}:</span>{" "}
            {said
              .flatMap(({ label, explanation }) => [label !== NOTE && label, explanation])
              .filter(Boolean)
              .join(" · ")}
          </p>
        ))}
      </div>
      <div className="min-w-0 space-y-0.5">
        <ScoreBadge score={{ ...BARE, ...evaluator, source }} nameless />
        {evaluator.explanation && <p className="verbatim text-xs text-soft">{evaluator.explanation}</p>}
      </div>
    </li>
  );
}

type Props = { url: string; cell: Cell; source: "code" | "judge"; clear: () => void };

/** The disagreements, or the chosen cell's items. */
export function ComparedList({ url, cell, source, clear }: Props): ReactNode {
  const {
    data: pages,
    error,
    size,
    setSize,
  } = useSWRInfinite<Page<Compared>, Error>(
    (_index, before: Page<Compared> | null) => withQuery(url, { ...cell, cursor: before?.next_cursor }),
    (key: string) => request<Page<Compared>>(key),
  );
  const title = cell.human === null ? "Disagreements" : `People said ${cell.human}, the evaluator ${cell.evaluator}`;
  const total = pages?.[0]?.total;
  return (
    <section aria-label={title} className="border-t">
      <div className="flex min-h-10 items-center gap-2 px-4">
        <h2 className="font-medium">{title}</h2>
        <span className="text-muted tabular-nums">
          {total === undefined ? "…" : total === 0 ? "None" : formatCount(total)}
        </span>
        {cell.human !== null && (
          <Button look="quiet" className="ml-auto" onClick={clear}>
            Back to the disagreements
          </Button>
        )}
      </div>
      {total !== 0 && (
        <div aria-hidden="true" className={`${GRID} border-b pb-1.5 text-xs text-muted max-md:hidden`}>
          <span>Conversation</span>
          <span>People</span>
          <span>Evaluator</span>
        </div>
      )}
      <ul>{pages?.flatMap(({ data }) => data.map((item) => <Row key={item.id} item={item} source={source} />))}</ul>
      <div className="p-4 empty:hidden">
        <Problem error={error} />
        {pages?.at(-1)?.next_cursor && <Button onClick={() => setSize(size + 1)}>Show more</Button>}
      </div>
    </section>
  );
}
