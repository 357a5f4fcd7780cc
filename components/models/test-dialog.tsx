"use client";

import { CircleCheck } from "lucide-react";
import { type ReactNode, useId, useState } from "react";
import useSWR from "swr";
import { requestRecord, withQuery } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import { Problem } from "@/components/ui/callout";
import { Input } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import type { Check } from "@/lib/models/schema";
import { useModels } from "./use-connections";

function Outcome({ check }: { check: Check }): ReactNode {
  if (!check.ok) return <Problem error={check.message} />;
  return (
    <p role="status" className="flex items-center gap-2 text-good">
      <CircleCheck /> {check.message}
    </p>
  );
}

/** Opening it makes the test that is free. The one that costs a few tokens waits for a click. */
export function TestDialog({ name, onClose }: { name: string; onClose: () => void }): ReactNode {
  const url = `${useProject().api}/connections/${name}/test`;
  const id = useId();
  const listing = useSWR<Check, Error>([url, id], () => requestRecord<Check>(url, "POST"), ONCE);
  const models = useModels(name).data ?? [];
  const [model, setModel] = useState("");
  const [check, setCheck] = useState<Check>();
  const { busy, error, run } = useAction();
  async function send(): Promise<void> {
    setCheck(undefined);
    setCheck(await requestRecord<Check>(withQuery(url, { model: model.trim() }), "POST"));
  }
  return (
    <FormDialog
      title={`Test ${name}`}
      cancel="Close"
      submit={busy ? "Waiting…" : "Send a message"}
      busy={busy}
      error={error ?? listing.error}
      onClose={onClose}
      onSubmit={() => run(send)}
    >
      {listing.data ? (
        <Outcome check={listing.data} />
      ) : (
        !listing.error && <p className="text-muted">Asking for its models…</p>
      )}
      <Labelled
        name="Model"
        hint="Some servers list their models without checking the key. A message costs a few tokens."
      >
        <Input required list={id} value={model} onText={setModel} />
      </Labelled>
      <datalist id={id}>
        {models.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
      {check && <Outcome check={check} />}
    </FormDialog>
  );
}
