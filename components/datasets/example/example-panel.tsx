"use client";

import { PenLine, Trash2, X } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { requestRecord, withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { ONCE, useRecord } from "@/components/api/use-record";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { DialogButton } from "@/components/ui/dialog-button";
import { Loaded } from "@/components/ui/loaded";
import type { Dataset, Example } from "@/lib/datasets/schema";
import { stringOf } from "@/lib/json/fields";
import { SplitBadges } from "../splits";
import { useShowDataset } from "../use-show-dataset";
import { ExampleDialog } from "./example-dialog";
import { ExampleParts } from "./parts";

function SourceLink({ metadata }: Pick<Example, "metadata">): ReactNode {
  const { href } = useProject();
  const [id, at] = [stringOf(metadata.conversation_id), stringOf(metadata.step_id ?? metadata.message_id)];
  if (!id) return null;
  return (
    <Link className="link block w-fit" href={withQuery(`${href}/conversations/${encodeURIComponent(id)}`, { at })}>
      Open the conversation that it came from
    </Link>
  );
}

type Props = { dataset: Dataset; version: number; id: string; onClose: () => void };

export function ExamplePanel({ dataset, version, id, onClose }: Props): ReactNode {
  const url = `${useProject().api}/datasets/${dataset.id}/examples`;
  const show = useShowDataset();
  // The example stays while a new version loads, and with it a form that is open.
  const { data, error, mutate, isLoading } = useRecord<Example>(`${url}/${encodeURIComponent(id)}?version=${version}`, {
    ...ONCE,
    keepPreviousData: true,
  });
  const example = error || data?.id !== id ? undefined : data;
  useShortcut(KEYS.back, onClose);
  async function remove(): Promise<void> {
    const changed = await requestRecord<Dataset>(url, "POST", { version, remove: [id], note: "Removed an example" });
    onClose();
    await show(changed);
  }
  const locked = isLoading || version !== dataset.version;
  return (
    <section
      aria-label="Example"
      className="flex min-h-0 shrink-0 flex-col max-lg:h-3/5 max-lg:border-t lg:w-[41%] lg:border-l"
    >
      <div className="flex h-8 shrink-0 items-center gap-0.5 border-b pr-2 pl-4">
        <h2 className="mr-auto font-medium">Example</h2>
        {example && (
          <DialogButton
            disabled={locked}
            dialog={(close) => <ExampleDialog dataset={dataset} example={example} onClose={close} />}
          >
            <PenLine /> Edit
          </DialogButton>
        )}
        {example && !locked && (
          <ConfirmButton
            face={<Trash2 />}
            label="Remove the example"
            title="Remove this example?"
            submit="Remove"
            onConfirm={remove}
          >
            The next version will be without it. Earlier versions keep it.
          </ConfirmButton>
        )}
        <Button look="icon" aria-label="Close the example" title="Close (Esc)" onClick={onClose}>
          <X />
        </Button>
      </div>
      <Loaded what="example" from={{ data: example, error, mutate }}>
        {(loaded) => (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold nothing else that takes the focus
          <div tabIndex={0} className="space-y-4 overflow-y-auto p-4">
            {loaded.splits.length > 0 && <SplitBadges splits={loaded.splits} />}
            <SourceLink metadata={loaded.metadata} />
            <ExampleParts example={loaded} />
          </div>
        )}
      </Loaded>
    </section>
  );
}
