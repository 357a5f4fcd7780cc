"use client";

import { Tag, Trash2 } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import { requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { formatCount, plural } from "@/components/format/numbers";
import type { Selection } from "@/components/lists/use-selection";
import { ConfirmButton } from "@/components/ui/confirm-button";
import { Input, Select } from "@/components/ui/controls";
import { DialogButton } from "@/components/ui/dialog-button";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import type { Dataset } from "@/lib/datasets/schema";
import { useShowDataset } from "./use-show-dataset";
import { useView } from "./use-view";

type SplitProps = { words: string; known: string[]; send: (change: object) => Promise<void>; onClose: () => void };

function SplitDialog({ words, known, send, onClose }: SplitProps): ReactNode {
  const listId = useId();
  const [action, setAction] = useState("add_to_split");
  const [name, setName] = useState("");
  const [percent, setPercent] = useState("100");
  const { busy, error, run } = useAction();
  return (
    <FormDialog
      title={`Change the splits of ${words}`}
      submit="Save"
      onSubmit={() => run(() => send({ action, name, percent: Number(percent) }))}
      busy={busy}
      error={error}
      onClose={onClose}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        <Labelled name="Change">
          <Select
            options={[
              ["add_to_split", "Add them to"],
              ["remove_from_split", "Take them out of"],
            ]}
            value={action}
            onPick={setAction}
          />
        </Labelled>
        <Labelled name="Split">
          <Input required list={listId} maxLength={60} placeholder="test" value={name} onText={setName} />
        </Labelled>
        <Labelled name="Percent of them" hint="Below 100, a random part">
          <Input required type="number" min={1} max={100} value={percent} onText={setPercent} />
        </Labelled>
      </div>
      <datalist id={listId}>
        {known.map((split) => (
          <option key={split} value={split} />
        ))}
      </datalist>
    </FormDialog>
  );
}

type Props = { dataset: Dataset; selection: Selection; matching: number };

export function BulkActions({ dataset, selection: { all, ids, toggleAll }, matching }: Props): ReactNode {
  const url = `${useProject().api}/datasets/${dataset.id}/bulk`;
  const show = useShowDataset();
  const [{ split, q }, setView] = useView();
  const count = all ? matching : ids.length;
  const words = plural(count, "example");
  async function send(change: object): Promise<void> {
    const chosen = all ? { split: split ?? undefined, q: q ?? undefined, version: dataset.version } : { ids };
    const changed = await requestRecord<Dataset>(url, "POST", { ...change, ...chosen });
    toggleAll();
    setView({ example: null });
    await show(changed);
  }
  return (
    <>
      <span role="status" className="px-2 text-accent tabular-nums">
        {formatCount(count)} selected
      </span>
      <DialogButton
        dialog={(close) => <SplitDialog words={words} known={dataset.splits} send={send} onClose={close} />}
      >
        <Tag /> Splits
      </DialogButton>
      <ConfirmButton
        face={
          <>
            <Trash2 /> Remove
          </>
        }
        title={`Remove ${words}?`}
        submit="Remove"
        onConfirm={() => send({ action: "remove" })}
      >
        The next version will be without them. Earlier versions keep them.
      </ConfirmButton>
    </>
  );
}
