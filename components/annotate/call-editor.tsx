"use client";

import { type ReactNode, useState } from "react";
import { Labelled } from "@/components/ui/form-dialog";
import { asText } from "@/components/values/shapes";
import type { Tool } from "@/lib/conversations/schema";
import { isJsonObject, type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { distinct } from "@/lib/lists/group";

type Call = { name: string; arguments: Json };
type Props = { call: Call; original: Call; tools: Tool[]; onChange: (call: Call) => void };

function ArgumentInput({
  value,
  textual,
  onChange,
}: {
  value: Json | undefined;
  textual: boolean;
  onChange: (value: Json | undefined) => void;
}): ReactNode {
  const [text, setText] = useState(value === undefined ? "" : asText(value));
  return (
    <input
      className="field"
      value={text}
      placeholder="Left out"
      onChange={({ target }) => {
        setText(target.value);
        onChange(
          target.value === "" ? undefined : textual ? target.value : (tryParseJson(target.value) ?? target.value),
        );
      }}
    />
  );
}

/** A field for each argument. Its type is the tool's own where that is known, so 00742 stays text and 3 becomes a number. */
export function CallEditor({ call, original, tools, onChange }: Props): ReactNode {
  const propertiesOf = (name: string): JsonObject =>
    objectOf(objectOf(tools.find((tool) => tool.name === name)?.parameters).properties);
  const [properties, given] = [propertiesOf(call.name), objectOf(call.arguments)];
  const first = call.name === original.name ? objectOf(original.arguments) : {};
  const keys = distinct([properties, first, given].flatMap(Object.keys));
  const isTextual = (key: string): boolean => {
    const { type } = objectOf(properties[key]);
    return type === undefined ? typeof (first[key] ?? "") === "string" : [type].flat().includes("string");
  };
  function set(key: string, value: Json | undefined): void {
    const entries = keys.map((one) => [one, one === key ? value : given[one]]);
    onChange({ ...call, arguments: Object.fromEntries(entries.filter(([, one]) => one !== undefined)) });
  }
  function choose(name: string): void {
    const kept = Object.entries(given).filter(([key]) => Object.hasOwn(propertiesOf(name), key));
    onChange(name === original.name ? original : { name, arguments: Object.fromEntries(kept) });
  }
  return (
    <div className="grid gap-2 sm:grid-cols-2">
      <Labelled name="The right tool">
        <select className="field" value={call.name} onChange={({ target }) => choose(target.value)}>
          {distinct([original.name, call.name, ...tools.map(({ name }) => name)]).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </Labelled>
      {keys.map((key) => (
        <Labelled key={`${call.name} ${key}`} name={key}>
          <ArgumentInput value={given[key]} textual={isTextual(key)} onChange={(value) => set(key, value)} />
        </Labelled>
      ))}
      {keys.length === 0 && !isJsonObject(call.arguments) && (
        <Labelled name="Arguments">
          <ArgumentInput
            value={call.arguments}
            textual
            onChange={(value) => onChange({ ...call, arguments: value ?? "" })}
          />
        </Labelled>
      )}
    </div>
  );
}
