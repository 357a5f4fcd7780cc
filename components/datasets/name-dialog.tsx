"use client";

import { type ReactNode, useState } from "react";
import { requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { Input } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import type { Dataset } from "@/lib/datasets/schema";
import { useShowDataset } from "./use-show-dataset";

/** Without a dataset, it makes an empty one. */
export function NameDialog({ dataset, onClose }: { dataset?: Dataset; onClose: () => void }): ReactNode {
  const url = `${useProject().api}/datasets/${dataset?.id ?? "empty"}`;
  const show = useShowDataset();
  const [name, setName] = useState(dataset?.name ?? "");
  const [description, setDescription] = useState(dataset?.description ?? "");
  const { busy, error, run } = useAction();
  const save = (): Promise<void> =>
    requestRecord<Dataset>(url, dataset ? "PUT" : "POST", { name, description })
      .then(show)
      .then(onClose);
  return (
    <FormDialog
      title={dataset ? "Name and description" : "New dataset"}
      submit={dataset ? "Save" : "Make the dataset"}
      onSubmit={() => run(save)}
      busy={busy}
      error={error}
      onClose={onClose}
    >
      <Labelled name="Name">
        <Input required maxLength={200} value={name} onText={setName} />
      </Labelled>
      <Labelled name="Description">
        <TextArea maxLength={2000} value={description} onText={setDescription} />
      </Labelled>
    </FormDialog>
  );
}
