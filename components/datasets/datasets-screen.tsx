"use client";

import { Database, Plus, Sparkles } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { polling } from "@/components/api/use-record";
import { plural } from "@/components/format/numbers";
import { ScreenHeader } from "@/components/shell/screen-header";
import { ButtonLink } from "@/components/ui/button";
import { DialogButton } from "@/components/ui/dialog-button";
import { Time } from "@/components/ui/facts";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import type { Dataset } from "@/lib/datasets/schema";
import { GenerateDialog } from "./generate/generate-dialog";
import { NameDialog } from "./name-dialog";
import { SplitBadges } from "./splits";
import { UploadButton } from "./upload/upload-dialog";

function DatasetRow({ dataset }: { dataset: Dataset }): ReactNode {
  const { id, name, description, splits, example_count: count, version, updated_at: updated } = dataset;
  return (
    <li className="border-b">
      <Link
        href={`${useProject().href}/datasets/${id}`}
        className="flex flex-wrap items-center gap-x-6 gap-y-1 px-4 py-3 hover:bg-hover"
      >
        <div className="min-w-0 flex-1 basis-64">
          <p className="truncate font-medium">{name}</p>
          <p className="truncate text-xs text-muted">{description}</p>
        </div>
        <SplitBadges splits={splits} />
        <span className="w-28 tabular-nums sm:text-right">{plural(count, "example")}</span>
        <span className="w-20 text-xs text-muted tabular-nums">{version > 0 && `Version ${version}`}</span>
        <span className="w-28 text-right text-xs text-muted">
          <Time iso={updated} />
        </span>
      </Link>
    </li>
  );
}

export function DatasetsScreen(): ReactNode {
  const { api, href } = useProject();
  const datasets = useList<Dataset>(`${api}/datasets`, polling(5000));
  const empty = (
    <EmptyState
      icon={Database}
      title="No datasets yet"
      actions={<ButtonLink href={`${href}/conversations`}>Choose conversations</ButtonLink>}
    >
      A dataset holds the inputs that an experiment tries, and what you expect for each. Drop a spreadsheet here, keep
      conversations that went wrong, or have a model write questions.
    </EmptyState>
  );
  return (
    <>
      <ScreenHeader title="Datasets">
        <UploadButton />
        <DialogButton dialog={(close) => <GenerateDialog onClose={close} />}>
          <Sparkles /> <span className="max-sm:sr-only">Generate</span>
        </DialogButton>
        <DialogButton dialog={(close) => <NameDialog onClose={close} />}>
          <Plus /> New dataset
        </DialogButton>
      </ScreenHeader>
      <Loaded what="datasets" from={datasets}>
        {(list) =>
          list.length === 0 ? (
            empty
          ) : (
            <ul aria-label="Datasets" className="overflow-y-auto">
              {list.map((dataset) => (
                <DatasetRow key={dataset.id} dataset={dataset} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </>
  );
}
