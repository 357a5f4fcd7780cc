"use client";

import { Database, SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { formatCount, plural } from "@/components/format/numbers";
import { formatTime } from "@/components/format/time";
import { ListTable } from "@/components/lists/list-table";
import { SearchBox } from "@/components/lists/search-box";
import { useLiveList } from "@/components/lists/use-live-list";
import { useSelection } from "@/components/lists/use-selection";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/controls";
import { DownloadMenu } from "@/components/ui/download-menu";
import { EmptyState, ErrorState, Skeleton } from "@/components/ui/states";
import type { Dataset, Example, Version } from "@/lib/datasets/schema";
import { distinct } from "@/lib/lists/group";
import { BulkActions } from "./bulk-actions";
import { COLUMNS } from "./columns";
import { ExamplePanel } from "./example/example-panel";
import { useView } from "./use-view";

function versionInWords({ version, note, author, created_at: at, added, changed, removed }: Version): string {
  const counts = Object.entries({ added, changed, removed }).flatMap(([what, count]) =>
    count > 0 ? `${formatCount(count)} ${what}` : [],
  );
  return [`Version ${version}`, note, counts.join(", "), author, formatTime(at)].filter(Boolean).join(" · ");
}

const EMPTY = (
  <EmptyState icon={Database} title="No examples here">
    Add one by hand, drop a file here, have a model write some, or add conversations from their list.
  </EmptyState>
);

function VersionOf({ dataset }: { dataset: Dataset }): ReactNode {
  const { api, href } = useProject();
  const params = useSearchParams();
  const [view, setView] = useView();
  const { split, q } = view;
  const [url, version] = [`${api}/datasets/${dataset.id}`, view.version ?? dataset.version];
  const isNewest = version === dataset.version;
  // A version never changes, so nothing here polls. The newest is in the key so that a new one is fetched.
  const { data: versions } = useList<Version>(`${url}/versions?newest=${dataset.version}`, { keepPreviousData: true });
  const list = useLiveList<Example>(withQuery(`${url}/examples`, { version, split, q }), null);
  const selection = useSelection(list.rows ?? []);
  const shown = versions?.find((one) => one.version === version);
  const splits = distinct([...(shown ?? dataset).splits, split]);
  const file = (format: string): string => withQuery(`${url}/export`, { version, split, q, format });
  const hrefOf = ({ id }: Example): string => withQuery(`${href}/datasets/${dataset.id}?${params}`, { example: id });

  function body(): ReactNode {
    if (list.rows?.length) {
      const picking = isNewest ? { selection } : {};
      return <ListTable noun="example" list={list} rows={list.rows} columns={COLUMNS} hrefOf={hrefOf} {...picking} />;
    }
    const clear = <Button onClick={() => setView(null)}>Show all examples</Button>;
    if (list.error)
      return (
        <ErrorState title="The examples could not be loaded" error={list.error} retry={list.retry} actions={clear} />
      );
    if (!list.rows || list.changing) return <Skeleton label="Loading examples" />;
    return split || q ? <EmptyState icon={SearchX} title="No example matches" actions={clear} /> : EMPTY;
  }

  return (
    <>
      <search className="flex shrink-0 flex-wrap items-center gap-1.5 border-b py-2 pr-2 pl-4 max-sm:*:first:min-w-full">
        <SearchBox label="Search examples" value={q} onChange={(text) => setView({ q: text })} />
        {splits.length > 0 && (
          <Select
            aria-label="Split"
            options={[["", "All splits"], ...splits.map((name): [string, string] => [name, name])]}
            value={split ?? ""}
            onPick={(name) => setView({ split: name || null })}
          />
        )}
        <Select
          aria-label="Version"
          className="w-56 truncate"
          options={
            versions?.map((one) => [`${one.version}`, versionInWords(one)]) ?? [[`${version}`, `Version ${version}`]]
          }
          value={version}
          onPick={(picked) => setView({ version: Number(picked) === dataset.version ? null : Number(picked) })}
        />
        {!isNewest && <Badge tone="warn">An earlier version, read only</Badge>}
        <div className="ml-auto flex items-center gap-0.5">
          {isNewest && (selection.all || selection.ids.length > 0) ? (
            <BulkActions dataset={dataset} selection={selection} matching={list.total} />
          ) : (
            <>
              <span className="px-2 text-muted tabular-nums">{list.rows && plural(list.total, "example")}</span>
              {list.total > 0 && (
                <DownloadMenu
                  scope={`${plural(list.total, "example")} of version ${version}`}
                  files={[
                    { label: "CSV", hint: "For a spreadsheet", href: file("csv") },
                    { label: "JSON Lines", hint: "For code", href: file("jsonl") },
                  ]}
                />
              )}
            </>
          )}
        </div>
      </search>
      <div className="flex min-h-0 flex-1 max-lg:flex-col">
        <div className="flex min-h-0 min-w-0 flex-1 flex-col">{body()}</div>
        {view.example && (
          <ExamplePanel
            dataset={dataset}
            version={version}
            id={view.example}
            onClose={() => setView({ example: null })}
          />
        )}
      </div>
    </>
  );
}

export function Examples({ dataset }: { dataset: Dataset }): ReactNode {
  return dataset.version === 0 ? EMPTY : <VersionOf dataset={dataset} />;
}
