"use client";

import { type ReactNode, useState } from "react";
import { request, requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ModelPicker } from "@/components/models/model-picker";
import { Group, Input } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import { MAX_GENERATED } from "@/lib/datasets/generate/schema";
import type { Dataset } from "@/lib/datasets/schema";
import { useShowDataset } from "../use-show-dataset";
import { useToolChoice } from "./use-tool-choice";

/** Without a dataset, it makes one. */
export function GenerateDialog({ dataset, onClose }: { dataset?: Dataset; onClose: () => void }): ReactNode {
  const url = `${useProject().api}/datasets`;
  const show = useShowDataset();
  // A dataset that was made for an attempt that failed serves the next.
  const [target, setTarget] = useState(dataset);
  const [name, setName] = useState("");
  const [model, setModel] = useState("");
  const [count, setCount] = useState("25");
  const [instructions, setInstructions] = useState("");
  const { tools, fields } = useToolChoice();
  const { busy, error, run } = useAction();
  async function start(): Promise<void> {
    if (!model) throw new Error("Choose a model");
    const into = target ?? (await requestRecord<Dataset>(`${url}/empty`, "POST", { name }));
    setTarget(into);
    await request(`${url}/${into.id}/generations`, "POST", { model, instructions, tools, count: Number(count) });
    await show(into);
    onClose();
  }
  return (
    <FormDialog
      title="Generate questions"
      submit="Generate"
      aside="You approve them before they are added"
      onSubmit={() => run(start)}
      busy={busy}
      error={error}
      onClose={onClose}
    >
      {!dataset && (
        <Labelled name="Name of the new dataset">
          <Input required readOnly={target !== undefined} maxLength={200} value={name} onText={setName} />
        </Labelled>
      )}
      <Labelled name="Instructions">
        <TextArea
          required={tools.length === 0}
          maxLength={20_000}
          placeholder="Customers of a bicycle shop. Make half of them vague, and have some ask for two things at once."
          value={instructions}
          onText={setInstructions}
        />
      </Labelled>
      {fields}
      <div className="flex flex-wrap gap-3">
        <Group name="Written by">
          <ModelPicker value={model} onChange={setModel} label="Model" />
        </Group>
        <Labelled name="How many">
          <Input required type="number" className="w-24" min={1} max={MAX_GENERATED} value={count} onText={setCount} />
        </Labelled>
      </div>
    </FormDialog>
  );
}
