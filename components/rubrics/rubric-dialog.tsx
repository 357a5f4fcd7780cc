"use client";

import { type ReactNode, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { nameInWords } from "@/components/scores/words";
import { Input, Select } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import type { Rubric } from "@/lib/rubrics/schema";
import { Choices } from "./choices";
import { definitionOf, type RubricDraft, rubricDraft, TYPE_WORDS } from "./rubric-draft";

type FieldsProps = { draft: RubricDraft; set: (patch: Partial<RubricDraft>) => void };

function Values({ draft, set }: FieldsProps): ReactNode {
  const directions: [string, string][] = [
    ["higher", "Higher values"],
    ["lower", "Lower values"],
  ];
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
      {draft.type === "scale" && (
        <>
          <Labelled name="From">
            <Input required type="number" value={draft.min} onText={(min) => set({ min })} />
          </Labelled>
          <Labelled name="To">
            <Input required type="number" value={draft.max} onText={(max) => set({ max })} />
          </Labelled>
        </>
      )}
      <Labelled name="Better are">
        <Select options={directions} value={draft.direction} onPick={(direction) => set({ direction })} />
      </Labelled>
      <Labelled name={draft.direction === "higher" ? "Passes from" : "Passes up to"}>
        <Input
          type="number"
          step="any"
          placeholder="No pass mark"
          value={draft.threshold}
          onText={(threshold) => set({ threshold })}
        />
      </Labelled>
    </div>
  );
}

type Props = { rubric: Rubric | undefined; taken: string[]; onClose: () => void };

export function RubricDialog({ rubric, taken, onClose }: Props): ReactNode {
  const { api } = useProject();
  const [draft, setDraft] = useState(() => rubricDraft(rubric));
  const { busy, error, run } = useAction();
  const set = (patch: Partial<RubricDraft>): void => setDraft({ ...draft, ...patch });
  const { type } = draft;
  async function save(): Promise<void> {
    const name = draft.name.trim();
    if (!rubric && taken.includes(name)) throw new Error(`There is already a rubric named ${name}`);
    await request(`${api}/rubrics/${encodeURIComponent(name)}`, "PUT", definitionOf(draft));
    onClose();
  }
  return (
    <FormDialog
      title={rubric ? `Edit ${nameInWords(rubric.name)}` : "New rubric"}
      submit={rubric ? `Save as version ${rubric.version + 1}` : "Make the rubric"}
      aside={rubric && "Earlier answers keep their version."}
      onSubmit={() => run(save)}
      busy={busy}
      error={error}
      onClose={onClose}
    >
      {!rubric && (
        <div className="grid gap-3 sm:grid-cols-2">
          <Labelled name="Name" hint="Its scores carry this in lists and exports.">
            <Input required maxLength={128} pattern=".*[^.\s].*" value={draft.name} onText={(name) => set({ name })} />
          </Labelled>
          <Labelled name="Type">
            <Select
              options={Object.entries(TYPE_WORDS)}
              value={type}
              onPick={(picked) => set({ type: picked as Rubric["type"] })}
            />
          </Labelled>
        </div>
      )}
      <Labelled name="Question">
        <Input required maxLength={500} value={draft.question} onText={(question) => set({ question })} />
      </Labelled>
      <Labelled name="Guidance" hint="Reviewers see it under the question. Say where the line is.">
        <TextArea maxLength={10_000} value={draft.guidance} onText={(guidance) => set({ guidance })} />
      </Labelled>
      {(type === "choice" || type === "multiple_choice") && <Choices draft={draft} set={set} />}
      {(type === "choice" || type === "scale") && <Values draft={draft} set={set} />}
    </FormDialog>
  );
}
