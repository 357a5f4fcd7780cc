"use client";

import { type ReactNode, useId, useState } from "react";
import { useSWRConfig } from "swr";
import { requestRecord } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { Input, Select, Tick } from "@/components/ui/controls";
import { FormDialog, Labelled } from "@/components/ui/form-dialog";
import { NumberInput } from "@/components/ui/number-input";
import { type Connection, DEFAULT_LIMITS, DEFAULT_URLS, type Price, type ProviderKind } from "@/lib/models/schema";
import { PriceFields } from "./price-fields";
import { PROVIDER_WORDS, USUAL_ADDRESSES } from "./providers";
import { useConnections } from "./use-connections";

type Draft = Pick<Connection, "name" | "provider" | "base_url"> &
  Partial<Pick<Connection, "concurrency" | "timeout_seconds">> & { prices: Partial<Price>[] };

const NEW: Draft = { name: "", provider: "openai", base_url: "", prices: [], ...DEFAULT_LIMITS };

function keyHint(connection: Connection | undefined, moved: boolean): string {
  if (connection?.key === "unreadable") return "The stored key was encrypted with another secret. Enter it again.";
  if (!connection || connection.key === "none") return "It is stored encrypted, and never shown again.";
  if (moved) return "A key is never sent to a new address. Enter it again.";
  return `Leave this empty to keep ${connection.key === "stored" ? "the stored key" : "the environment's key"}.`;
}

type Props = { connection?: Connection | undefined; onClose: (saved?: Connection) => void };

export function ConnectionDialog({ connection, onClose }: Props): ReactNode {
  const { api } = useProject();
  const connections = useConnections();
  const { mutate } = useSWRConfig();
  const [draft, setDraft] = useState<Draft>(connection ?? NEW);
  const [key, setKey] = useState<string | null>("");
  const { busy, error, run } = useAction();
  const addresses = useId();
  const set = (change: Partial<Draft>): void => setDraft({ ...draft, ...change });
  const { provider, base_url } = draft;
  const usualName = provider === "compatible" ? "local" : provider;
  const moved = connection?.provider !== provider || connection.base_url !== (base_url || DEFAULT_URLS[provider]);

  async function save(): Promise<void> {
    const name = draft.name.trim() || usualName;
    if (!connection && connections.data?.some((other) => other.name === name)) {
      throw new Error(`There is a connection named ${name} already`);
    }
    const url = `${api}/connections/${encodeURIComponent(name)}`;
    const sent = { ...draft, base_url: base_url.trim() || undefined, api_key: key === "" ? undefined : key };
    const saved = await requestRecord<Connection>(url, "PUT", sent);
    await Promise.all([connections.mutate(), mutate(`${url}/models`, undefined)]);
    onClose(saved);
  }

  return (
    <FormDialog
      title={connection ? `Edit ${connection.name}` : "New connection"}
      submit="Save"
      busy={busy}
      error={error}
      onClose={() => onClose()}
      onSubmit={() => run(save)}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Labelled name="Provider">
          <Select
            options={Object.entries(PROVIDER_WORDS)}
            value={provider}
            onPick={(picked) => set({ provider: picked as ProviderKind, base_url: "" })}
          />
        </Labelled>
        <Labelled name="Name" hint={`Its models are named ${draft.name || usualName}/model.`}>
          <Input disabled={!!connection} placeholder={usualName} value={draft.name} onText={(name) => set({ name })} />
        </Labelled>
      </div>
      <Labelled name="Address">
        <Input
          type="url"
          list={provider === "compatible" ? addresses : undefined}
          required={provider === "compatible"}
          placeholder={DEFAULT_URLS[provider] ?? "Of Ollama, llama.cpp, Groq or another server, ending in /v1"}
          value={base_url}
          onText={(text) => set({ base_url: text })}
        />
      </Labelled>
      <datalist id={addresses}>
        {Object.entries(USUAL_ADDRESSES).map(([label, value]) => (
          <option key={label} label={label} value={value} />
        ))}
      </datalist>
      <Labelled name="API key" hint={keyHint(connection, moved)}>
        <Input type="password" autoComplete="new-password" disabled={key === null} value={key ?? ""} onText={setKey} />
      </Labelled>
      {(connection?.key === "stored" || connection?.key === "unreadable") && (
        <Tick checked={key === null} onTick={(remove) => setKey(remove ? null : "")}>
          Remove the stored key
        </Tick>
      )}
      <div className="grid grid-cols-2 gap-4">
        <Labelled name="Calls at once">
          <NumberInput
            required
            min={1}
            max={200}
            step={1}
            value={draft.concurrency}
            onNumber={(concurrency) => set({ concurrency })}
          />
        </Labelled>
        <Labelled name="Timeout, in seconds">
          <NumberInput
            required
            min={0.1}
            max={3600}
            value={draft.timeout_seconds}
            onNumber={(timeout_seconds) => set({ timeout_seconds })}
          />
        </Labelled>
      </div>
      <PriceFields prices={draft.prices} onChange={(prices) => set({ prices })} />
    </FormDialog>
  );
}
