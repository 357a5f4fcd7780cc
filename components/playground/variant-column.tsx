"use client";

import { X } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { useProject } from "@/components/api/use-project";
import { plural } from "@/components/format/numbers";
import { ModelPicker } from "@/components/models/model-picker";
import { MessagesEditor } from "@/components/prompts/messages-editor";
import { SettingsEditor } from "@/components/prompts/settings-editor";
import { ToolsEditor } from "@/components/prompts/tools-editor";
import { promptPath } from "@/components/prompts/use-prompts";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Group } from "@/components/ui/controls";
import { Disclosure } from "@/components/ui/disclosure";
import { stringifyJson } from "@/lib/json/exact";
import { type PromptBody, promptBodySchema } from "@/lib/prompts/schema";
import { SaveDialog } from "./save-dialog";
import { bodyOf, type Variant } from "./sheet";
import { VersionPicker } from "./version-picker";

type Props = {
  letter: string;
  variant: Variant;
  onChange: (variant: Variant) => void;
  onRemove: (() => void) | undefined;
  children: ReactNode;
};

export function VariantColumn({ letter, variant, onChange, onRemove, children }: Props): ReactNode {
  const { href } = useProject();
  const [saving, setSaving] = useState(false);
  const { from, body, model } = variant;
  const set = (change: Partial<PromptBody>): void => onChange({ ...variant, body: { ...body, ...change } });
  // The schema puts the keys in the order that a saved version has.
  const saved = useMemo(
    () => from && stringifyJson(bodyOf(from)) === stringifyJson(promptBodySchema.safeParse(body).data),
    [from, body],
  );
  const chosen = Object.values(body.settings).filter((value) => value !== undefined).length;
  return (
    <section
      aria-label={`Variant ${letter}`}
      className="flex min-h-0 flex-col max-lg:border-t lg:w-0 lg:min-w-88 lg:flex-1 lg:border-l"
    >
      <div className="shrink-0 space-y-1 border-b py-2 pr-2 pl-3">
        <div className="flex items-center gap-1">
          <h2 className="grid size-5 shrink-0 place-items-center rounded-sm bg-pressed text-xs font-medium">
            {letter}
          </h2>
          <VersionPicker
            from={from}
            onPick={(prompt) => onChange({ ...variant, from: prompt, body: bodyOf(prompt) })}
          />
          {from && !saved && <Badge>Edited</Badge>}
          <span className="flex-1" />
          {from && saved ? (
            <ButtonLink look="quiet" href={`${href}${promptPath(from.name)}?version=${from.version}`}>
              View
            </ButtonLink>
          ) : (
            <Button look="quiet" onClick={() => setSaving(true)}>
              Save
            </Button>
          )}
          {onRemove && (
            <Button look="icon" aria-label={`Remove variant ${letter}`} onClick={onRemove}>
              <X />
            </Button>
          )}
        </div>
        <div className="grid pr-1">
          <ModelPicker value={model} onChange={(picked) => onChange({ ...variant, model: picked })} />
        </div>
      </div>
      <div className="relative min-h-0 flex-1 space-y-3 overflow-y-auto px-3 py-2">
        <MessagesEditor
          messages={body.messages}
          placeholder="Text, with {{variables}}"
          onChange={(messages) => set({ messages })}
        />
        <Group name="Tools">
          <ToolsEditor tools={body.tools} onChange={(tools) => set({ tools })} />
        </Group>
        <Disclosure
          summary={<span className="text-xs font-medium">{chosen > 0 ? plural(chosen, "setting") : "Settings"}</span>}
        >
          <SettingsEditor settings={body.settings} onChange={(settings) => set({ settings })} />
        </Disclosure>
      </div>
      {children}
      {saving && (
        <SaveDialog
          variant={variant}
          onClose={(prompt) => {
            setSaving(false);
            if (prompt) onChange({ ...variant, from: prompt, body: bodyOf(prompt) });
          }}
        />
      )}
    </section>
  );
}
