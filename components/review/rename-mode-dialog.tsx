"use client";

import { type ReactNode, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { plural } from "@/components/format/numbers";
import { Input, Select } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import type { FailureMode } from "@/lib/review/failure-modes";

export function RenameModeDialog({
  mode,
  modes,
  onClose,
}: {
  mode: FailureMode;
  modes: FailureMode[];
  onClose: (to?: string) => void;
}): ReactNode {
  const { api } = useProject();
  const [text, setText] = useState(mode.name);
  const { busy, error, run } = useAction();
  const others = modes.filter((other) => other !== mode);
  const into = others.find(({ name }) => name.toLowerCase() === text.trim().toLowerCase());
  const to = into?.name ?? text.trim();
  const save = (): Promise<void> =>
    request(`${api}/failure-modes/rename`, "POST", { from: mode.name, to }).then(() => onClose(to));
  return (
    <FormDialog
      title={`Rename or merge “${mode.name}”`}
      submit={into ? "Merge" : "Rename"}
      onSubmit={() => run(save)}
      busy={busy}
      error={error}
      onClose={() => onClose()}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        <Labelled name="New name">
          <Input required maxLength={256} value={text} onText={setText} />
        </Labelled>
        <Labelled name="Or merge it into">
          <Select
            options={[["", "No other"], ...others.map(({ name }): [string, string] => [name, name])]}
            value={into?.name ?? ""}
            onPick={(name) => setText(name || mode.name)}
          />
        </Labelled>
      </div>
      {into && (
        <p className="text-soft">{`Its ${plural(mode.tags, "tag")} will become “${into.name}”. The two cannot be parted again in one go.`}</p>
      )}
    </FormDialog>
  );
}
