"use client";

import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { type Page, request, requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import { Group } from "@/components/ui/controls";
import { FormDialog } from "@/components/ui/form-dialog";
import type { Dataset, Example } from "@/lib/datasets/schema";
import type { JsonObject } from "@/lib/json/exact";
import { SplitPicker } from "../splits";
import { useShowDataset } from "../use-show-dataset";
import { blankLike, type Draft, draftsOf, fieldsOf } from "./draft";
import { FieldsEditor } from "./fields-editor";
import { PARTS, type Part } from "./parts";

type Drafts = Record<Part, Draft[]>;

const OFFERED: Record<Part, JsonObject> = {
  input: { question: "", messages: [{ role: "user", content: "" }], tool_results: {} },
  expected: { output: "", tool_calls: [{ name: "", arguments: {} }] },
  metadata: {},
};

/** A new example has the inputs of the dataset's first. */
function startOf(example: Example | undefined, first: Example | undefined): Drafts {
  if (example)
    return {
      input: draftsOf(example.input),
      expected: draftsOf(example.expected),
      metadata: draftsOf(example.metadata),
    };
  const { tool_results: _, ...input } = first?.input ?? { question: "" };
  return { input: draftsOf(input).map(blankLike), expected: [], metadata: [] };
}

type Props = { dataset: Dataset; example?: Example; onClose: () => void };

function ExampleForm({ dataset, example, first, onClose }: Props & { first?: Example | undefined }): ReactNode {
  const url = `${useProject().api}/datasets/${dataset.id}/examples`;
  const show = useShowDataset();
  const [version] = useState(dataset.version);
  const [drafts, setDrafts] = useState(() => startOf(example, first));
  const [focused] = useState(drafts.input[0]?.key);
  const [splits, setSplits] = useState(example?.splits ?? []);
  const { busy, error, run } = useAction();
  async function save(): Promise<void> {
    const own = { ...Object.fromEntries(PARTS.map(([part, name]) => [part, fieldsOf(drafts[part], name)])), splits };
    const edit = example ? { version, update: [{ ...own, id: example.id }] } : { add: [own], note: "Added by hand" };
    await show(await requestRecord<Dataset>(url, "POST", edit));
    onClose();
  }
  return (
    <FormDialog
      title={example ? "Edit the example" : "Add an example"}
      submit="Save"
      aside="Saving makes a new version"
      onSubmit={() => run(save)}
      busy={busy}
      error={error}
      onClose={onClose}
    >
      {PARTS.map(([part, name]) => (
        <Group key={part} name={name}>
          <FieldsEditor
            path={name}
            drafts={drafts[part]}
            offered={OFFERED[part]}
            focused={focused}
            onChange={(own) => setDrafts({ ...drafts, [part]: own })}
          />
        </Group>
      ))}
      <SplitPicker known={dataset.splits} chosen={splits} onChange={setSplits} />
    </FormDialog>
  );
}

export function ExampleDialog(props: Props): ReactNode {
  const url = `${useProject().api}/datasets/${props.dataset.id}/examples?limit=1`;
  const { data, error, isLoading } = useSWR(props.example ? null : url, (key) => request<Page<Example>>(key), ONCE);
  return isLoading && !error ? null : <ExampleForm {...props} first={data?.data[0]} />;
}
