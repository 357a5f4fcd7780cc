"use client";

import { Command } from "cmdk";
import { ChevronsUpDown, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { buttonClass } from "@/components/ui/button";
import { Picker } from "@/components/ui/picker";
import { PopoverButton } from "@/components/ui/popover-button";
import type { Connection } from "@/lib/models/schema";
import { ConnectionDialog } from "./connection-dialog";
import { useConnections, useModels } from "./use-connections";

type OptionsProps = { connection: Connection; typed: string; pick: (model: string) => void };

function Options({ connection: { name, prices }, typed, pick }: OptionsProps): ReactNode {
  const { data, error } = useModels(name);
  const known = [...new Set([...prices.map(({ model }) => model), ...(data ?? [])])];
  const fitting = known.filter((model) => `${name}/${model}`.toLowerCase().includes(typed.toLowerCase()));
  const own = typed.startsWith(`${name}/`) ? typed.slice(name.length + 1) : typed;
  const option = (model: string, words: string): ReactNode => (
    <Command.Item key={model} value={`${name}/${model}`} className="option" onSelect={() => pick(`${name}/${model}`)}>
      <span className="truncate">{words}</span>
    </Command.Item>
  );
  return (
    <Command.Group heading={name}>
      {fitting.map((model) => option(model, model))}
      {own && !known.includes(own) && option(own, `Use “${own}”`)}
      {!data && !own && (
        <p className="px-2 pb-1.5 text-xs text-muted wrap-anywhere">
          {error ? `Type a model's name, as they could not be listed. ${error.message}` : "Asking for its models…"}
        </p>
      )}
    </Command.Group>
  );
}

type Props = { value: string; onChange: (model: string) => void; label?: string };

/** Chooses "connection/model" from what the providers list, or by a typed name. */
export function ModelPicker({ value, onChange, label = "Model" }: Props): ReactNode {
  const { data: connections, error } = useConnections();
  const [text, setText] = useState<string | null>(null);
  const [adding, setAdding] = useState(false);
  function pick(model: string): void {
    onChange(model);
    setText(null);
  }
  const face = (
    <>
      <span className="sr-only">{label}: </span>
      <span className={value ? "truncate" : "truncate text-muted"}>{value || "Choose a model"}</span>
      <ChevronsUpDown className="ml-auto text-muted" />
    </>
  );
  return (
    <>
      <PopoverButton
        label={label}
        face={face}
        className={buttonClass("outline", "relative max-w-full min-w-44 font-normal")}
        open={text !== null}
        onOpen={(open) => setText(open ? "" : null)}
      >
        <Picker
          label="Find or name a model"
          text={text ?? ""}
          onText={setText}
          filter={false}
          empty={error?.message ?? ""}
        >
          {connections?.map((connection) => (
            <Options key={connection.name} connection={connection} typed={(text ?? "").trim()} pick={pick} />
          ))}
          {connections && (
            <Command.Item
              value="new connection"
              className="option"
              onSelect={() => {
                setText(null);
                setAdding(true);
              }}
            >
              <Plus className="text-muted" /> New connection
            </Command.Item>
          )}
        </Picker>
      </PopoverButton>
      {adding && (
        <ConnectionDialog
          onClose={(saved) => {
            setAdding(false);
            if (saved) setText("");
          }}
        />
      )}
    </>
  );
}
