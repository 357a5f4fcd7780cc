"use client";

import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select, Tick } from "@/components/ui/controls";
import { TagPicker } from "@/components/ui/tag-picker";
import type { JsonObject } from "@/lib/json/exact";
import { listOf, objectOf, stringOf } from "@/lib/json/fields";
import { type Parameter, parametersOf, TYPE_WORDS, typeOf, withKeyword, withParameters, withType } from "./parameters";

type Props = { schema: JsonObject; onChange: (schema: JsonObject) => void };

function TypeSelect({ schema, onChange, label }: Props & { label: string }): ReactNode {
  const type = typeOf(schema);
  const options = Object.entries(type ? TYPE_WORDS : { "": "As in the schema", ...TYPE_WORDS });
  return (
    <Select aria-label={label} options={options} value={type} onPick={(picked) => onChange(withType(schema, picked))} />
  );
}

/** What a type needs beyond its name: the choices of a text, the items of a list, the fields of a group. */
function TypeDetails({ schema, onChange }: Props): ReactNode {
  const type = typeOf(schema);
  if (type === "object") return <ParameterFields schema={schema} onChange={onChange} noun="field" />;
  if (type === "array") {
    const items = {
      schema: objectOf(schema.items),
      onChange: (own: JsonObject) => onChange({ ...schema, items: own }),
    };
    return (
      <>
        <div className="flex items-center gap-2 text-muted">
          Each item is <TypeSelect label="Type of the items" {...items} />
        </div>
        <TypeDetails {...items} />
      </>
    );
  }
  if (type !== "string") return null;
  const choices = listOf(schema.enum).filter((choice) => typeof choice === "string");
  return (
    <TagPicker
      noun="choice"
      chosen={choices}
      suggestions={[]}
      onChange={(chosen) => onChange(withKeyword(schema, "enum", chosen))}
    />
  );
}

/** The rows are state of their own, since a name that is half typed may be empty or the same as another. */
export function ParameterFields({ schema, onChange, noun }: Props & { noun: string }): ReactNode {
  const [rows, setRows] = useState(() => parametersOf(schema));
  function change(next: Parameter[]): void {
    setRows(next);
    onChange(withParameters(schema, next));
  }
  const nextId = Math.max(-1, ...rows.map(({ id }) => id)) + 1;
  return (
    <div className="space-y-2">
      {rows.map((row, at) => {
        const set = (part: Partial<Parameter>): void => change(rows.with(at, { ...row, ...part }));
        const own = { schema: objectOf(row.schema), onChange: (next: JsonObject) => set({ schema: next }) };
        const repeated = rows.some(({ name }, other) => other < at && name === row.name);
        return (
          <fieldset
            key={row.id}
            aria-label={row.name || `New ${noun}`}
            className="min-w-0 space-y-1.5 rounded-md border p-2"
          >
            <div className="flex items-center gap-2">
              <Input
                required
                ref={(input) => input?.setCustomValidity(repeated ? `Another ${noun} has this name` : "")}
                aria-label={`Name of the ${noun}`}
                placeholder="Name"
                className="flex-1 font-mono text-xs"
                value={row.name}
                onText={(name) => set({ name })}
              />
              <TypeSelect label="Type" {...own} />
              <Tick checked={row.required} onTick={(required) => set({ required })}>
                Required
              </Tick>
              <Button look="icon" aria-label={`Remove the ${noun}`} onClick={() => change(rows.toSpliced(at, 1))}>
                <X />
              </Button>
            </div>
            <Input
              aria-label={`Description of the ${noun}`}
              placeholder="What the model should put here"
              className="w-full"
              value={stringOf(own.schema.description) ?? ""}
              onText={(text) => own.onChange(withKeyword(own.schema, "description", text))}
            />
            <TypeDetails {...own} />
          </fieldset>
        );
      })}
      <Button
        look="quiet"
        className="-ml-2 font-normal"
        onClick={() => change([...rows, { id: nextId, name: "", required: true, schema: { type: "string" } }])}
      >
        <Plus /> Add a {noun}
      </Button>
    </div>
  );
}
