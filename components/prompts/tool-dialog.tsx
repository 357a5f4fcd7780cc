"use client";

import { type ReactNode, useState } from "react";
import { Group, Input, Tick } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import type { Tool } from "@/lib/conversations/schema";
import { isJsonObject, stringifyJson, tryParseJson } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { ParameterFields } from "./parameter-fields";

type Props = { tool: Tool | undefined; taken: string[]; onSave: (tool: Tool) => void; onClose: () => void };

export function ToolDialog({ tool, taken, onSave, onClose }: Props): ReactNode {
  const [draft, setDraft] = useState<Tool>(tool ?? { name: "" });
  const [source, setSource] = useState<string | null>(null);
  const [error, setError] = useState<Error>();
  const schema = objectOf(draft.parameters);

  /** The draft with what was typed as JSON, or undefined if that is no schema. */
  function settled(): Tool | undefined {
    const parameters = source === null ? draft.parameters : tryParseJson(source);
    const fits = source === null || isJsonObject(parameters);
    setError(fits ? undefined : new Error("The schema is not a JSON object"));
    return fits ? { ...draft, parameters } : undefined;
  }
  function showSource(show: boolean): void {
    const next = settled();
    if (!next) return;
    setDraft(next);
    setSource(show ? stringifyJson({ type: "object", ...schema }, 2) : null);
  }
  function save(): void {
    const next = settled();
    if (taken.includes(draft.name)) setError(new Error(`There is a tool named ${draft.name} already`));
    else if (next) onSave(next);
  }

  const aside = (
    <Tick checked={source !== null} onTick={showSource}>
      Edit as JSON Schema
    </Tick>
  );
  return (
    <FormDialog
      title={tool ? `Edit ${tool.name}` : "New tool"}
      submit="Done"
      error={error}
      aside={aside}
      onSubmit={save}
      onClose={onClose}
    >
      <Labelled name="Name" hint="Letters, digits, underscores and hyphens suit every provider.">
        <Input
          required
          maxLength={128}
          className="font-mono text-xs"
          value={draft.name}
          onText={(name) => setDraft({ ...draft, name: name.trim() })}
        />
      </Labelled>
      <Labelled name="Description">
        <TextArea
          placeholder="What it does, and when to use it"
          value={draft.description ?? ""}
          onText={(text) => setDraft({ ...draft, description: text || undefined })}
        />
      </Labelled>
      <Group name="Parameters">
        {source === null ? (
          <ParameterFields
            noun="parameter"
            schema={schema}
            onChange={(parameters) => setDraft({ ...draft, parameters })}
          />
        ) : (
          <TextArea
            aria-label="JSON Schema"
            className="text-field font-mono text-xs"
            value={source}
            onText={setSource}
          />
        )}
      </Group>
    </FormDialog>
  );
}
