"use client";

import { type ReactNode, useId, useState } from "react";
import { useSWRConfig } from "swr";
import { requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { PromptDiff } from "@/components/prompts/prompt-diff";
import { promptPath, usePrompts } from "@/components/prompts/use-prompts";
import { Group, Input } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { TagPicker } from "@/components/ui/tag-picker";
import { distinct } from "@/lib/lists/group";
import type { Prompt } from "@/lib/prompts/schema";
import { filled, type Variant } from "./sheet";

export function SaveDialog({ variant, onClose }: { variant: Variant; onClose: (saved?: Prompt) => void }): ReactNode {
  const { api } = useProject();
  const { mutate } = useSWRConfig();
  const [current, archived] = [usePrompts(), usePrompts(true)];
  const prompts = [...(current.data ?? []), ...(archived.data ?? [])];
  const [name, setName] = useState(variant.from?.name ?? "");
  const [note, setNote] = useState("");
  const [tags, setTags] = useState<string[]>([]);
  const { busy, error, run } = useAction();
  const names = useId();
  const newest = prompts.find((prompt) => prompt.name === name.trim());
  const body = { ...variant.body, messages: filled(variant.body.messages) };
  const offered = distinct(["production", "staging", ...Object.keys(newest?.tagged ?? {})]);

  async function save(): Promise<void> {
    if (!name.trim()) throw new Error("Give the prompt a name");
    const url = api + promptPath(name.trim());
    const saved = await requestRecord<Prompt>(url, "PUT", { ...body, note, tags });
    await Promise.all([current.mutate(), mutate(`${url}/versions`, undefined)]);
    onClose(saved);
  }

  return (
    <FormDialog
      title="Save as a version"
      submit="Save"
      aside="The history, the variables' values and the model are not saved."
      busy={busy}
      error={error}
      onClose={() => onClose()}
      onSubmit={() => run(save)}
    >
      <Labelled
        name="Prompt"
        hint={newest ? `Its newest version is ${newest.version}.` : "A new name makes a new prompt."}
      >
        <Input required maxLength={128} list={names} value={name} onText={setName} />
      </Labelled>
      <datalist id={names}>
        {current.data?.map((prompt) => (
          <option key={prompt.name} value={prompt.name} />
        ))}
      </datalist>
      <Labelled name="What changed">
        <Input maxLength={1000} value={note} onText={setNote} />
      </Labelled>
      <Group name="Tags that move to this version">
        <TagPicker noun="tag" chosen={tags} suggestions={offered.map((tag) => ({ name: tag }))} onChange={setTags} />
      </Group>
      {newest && (
        <Group name={`Changes from version ${newest.version}`}>
          <PromptDiff before={newest} after={body} />
        </Group>
      )}
    </FormDialog>
  );
}
