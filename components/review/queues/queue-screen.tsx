"use client";

import { Inbox, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import type { Column } from "@/components/lists/list-table";
import { SimpleList } from "@/components/lists/simple-list";
import { ScoreExport } from "@/components/scores/score-export";
import { ScreenHeader } from "@/components/shell/screen-header";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import type { Item, QueueDetail } from "@/lib/review/schema";
import { FillButton } from "./fill-dialog";
import { QueueFacts } from "./queue-facts";
import { QueueSettings } from "./queue-settings";

const COLUMNS: Column<Item>[] = [
  {
    id: "opening",
    header: "Opening request",
    cell: ({ row }) => <span className="block truncate">{row.original.opening ?? "No user message"}</span>,
  },
  {
    id: "answers",
    header: "Answered by",
    meta: { className: "w-2/5 text-xs text-muted" },
    cell: ({ row: { original: item } }) =>
      [...item.answered_by, ...item.skipped_by.map((name) => `skipped by ${name}`)].join(", "),
  },
];

export function QueueScreen({ id }: { id: string }): ReactNode {
  const project = useProject();
  const url = `${project.api}/queues/${id}`;
  const loaded = useRecord<QueueDetail>(url, polling(5000));
  const { data: queue } = loaded;
  const refresh = (): void => void loaded.mutate();
  const empty = (
    <EmptyState icon={Inbox} title="Nothing in this queue yet">
      {queue?.fills.some(({ running }) => running)
        ? "New conversations join it once they have gone quiet."
        : "Add conversations here, or select some in the conversation list."}
    </EmptyState>
  );
  return (
    <>
      <ScreenHeader
        title={queue?.name ?? "Queue"}
        parent={{ label: "Review", href: `${project.href}/review` }}
        note={queue?.closed && <Badge>Closed</Badge>}
      >
        {queue && (
          <>
            <FillButton queueId={id} onDone={refresh}>
              <Plus /> <span className="max-lg:sr-only">Add conversations</span>
            </FillButton>
            <ScoreExport filter={{ queue_id: id }} scope="This queue's answers" />
            <QueueSettings queue={queue} url={url} onSaved={refresh} />
            {!queue.closed && (
              <ButtonLink look="primary" className="ml-1.5" href={`${project.href}/review/queues/${id}/work`}>
                Start reviewing
              </ButtonLink>
            )}
          </>
        )}
      </ScreenHeader>
      <Loaded what="queue" from={loaded}>
        {(detail) => (
          <div className="flex min-h-0 flex-1 max-lg:flex-col">
            <QueueFacts queue={detail} url={url} refresh={refresh} />
            <div className="flex min-h-0 min-w-0 flex-1 flex-col">
              <SimpleList<Item>
                noun="item"
                url={`${url}/items`}
                version={detail.progress.items}
                columns={COLUMNS}
                hrefOf={(item) => `${project.href}/conversations/${item.conversation_id}`}
                empty={empty}
              />
            </div>
          </div>
        )}
      </Loaded>
    </>
  );
}
