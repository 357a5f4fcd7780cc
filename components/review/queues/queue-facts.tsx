"use client";

import { Square, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { request, withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { formatCount, plural } from "@/components/format/numbers";
import { FilterLink } from "@/components/scores/filter-link";
import { nameInWords, samplingInWords } from "@/components/scores/words";
import { Badge } from "@/components/ui/badge";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Time } from "@/components/ui/facts";
import type { Fill, QueueDetail } from "@/lib/review/schema";
import { QueueProgress } from "./queues-screen";

type Props = { queue: QueueDetail; url: string; refresh: () => void };

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="space-y-1.5">
      <h2 className="text-xs text-muted">{title}</h2>
      {children}
    </section>
  );
}

function FillLine({ fill, url, refresh }: Omit<Props, "queue"> & { fill: Fill }): ReactNode {
  const { sampling, running, reviewers } = fill;
  const end = (keep: boolean) => (): Promise<void> =>
    request(`${url}/fills/${fill.id}?keep_items=${keep}`, "DELETE").then(refresh);
  return (
    <div className="flex items-start gap-1">
      <div className="mr-auto min-w-0">
        {samplingInWords(sampling)}
        <p className="text-xs text-muted wrap-anywhere">
          {formatCount(fill.items)} added{reviewers.length > 0 && ` for ${reviewers.join(", ")}`}
          {sampling.method === "continuous" && (running ? ", running" : ", stopped")} · <Time iso={fill.created_at} />
          <FilterLink sampling={sampling} />
        </p>
      </div>
      {running ? (
        <ConfirmButton
          face={<Square />}
          label="Stop"
          title="Stop adding new conversations?"
          submit="Stop"
          onConfirm={end(true)}
        >
          Those that are in the queue stay.
        </ConfirmButton>
      ) : (
        <ConfirmButton
          face={<X />}
          label="Take these out"
          title="Take these out of the queue?"
          submit="Take them out"
          onConfirm={end(false)}
        >
          Those that someone has answered or begun stay.
        </ConfirmButton>
      )}
    </div>
  );
}

/** What a queue asks, who has answered how much, and where its items came from. */
export function QueueFacts({ queue, url, refresh }: Props): ReactNode {
  const { href } = useProject();
  const { progress, team, answers_per_item: each } = queue;
  return (
    <aside
      aria-label="About the queue"
      className="shrink-0 space-y-5 overflow-y-auto p-4 max-lg:max-h-2/5 max-lg:border-b lg:order-last lg:w-88 lg:border-l"
    >
      <Part title="Progress">
        <QueueProgress progress={progress} />
        <p className="text-soft">
          {formatCount(progress.complete)} of {plural(progress.items, "conversation")} complete, at{" "}
          {plural(each, "reviewer")} each. {queue.blind ? "Blind." : "Not blind."}
        </p>
      </Part>
      <Part title="Questions">
        {queue.rubrics.map((name) => (
          <p key={name} className="flex gap-3">
            <span className="mr-auto truncate first-letter:uppercase">{nameInWords(name)}</span>
            <Link
              href={withQuery(`${href}/review/scores`, { name, queue_id: queue.id })}
              className="link text-xs leading-5"
            >
              Answers
            </Link>
            {each > 1 && (
              <Link
                href={withQuery(`${href}/review/agreement`, { name, queue_id: queue.id })}
                className="link text-xs leading-5"
              >
                Agreement
              </Link>
            )}
          </p>
        ))}
      </Part>
      <Part title="Reviewers">
        {team.map(({ name, answered, skipped, active }) => (
          <p key={name} className="flex items-center gap-2">
            <span className="truncate">{name}</span> {active && <Badge tone="accent">Reviewing</Badge>}
            <span className="ml-auto shrink-0 text-xs text-muted tabular-nums">
              {formatCount(answered)} answered{skipped > 0 && `, ${formatCount(skipped)} skipped`}
            </span>
          </p>
        ))}
        <p className="text-xs text-muted">
          {queue.reviewers.length > 0 ? `Assigned to ${queue.reviewers.join(", ")}.` : "Anyone may review."}
        </p>
      </Part>
      <Part title="Sampling">
        {queue.fills.map((fill) => (
          <FillLine key={fill.id} fill={fill} url={url} refresh={refresh} />
        ))}
      </Part>
    </aside>
  );
}
