"use client";
import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import { useRecord } from "@/components/api/use-record";
import { Group, Select, Tick, ticked } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import type { Suggestion } from "@/lib/conversations/filter";
import { distinct } from "@/lib/lists/group";
import type { LabelImport } from "@/lib/scores/import/schema";

export type Mapped = LabelImport["mapping"];

const MATCHES: [string, string][] = [
  ["conversation_id", "The conversation's id"],
  ["session_id", "A session id"],
  ["trace_id", "A trace id"],
  ["span_id", "A span id"],
];

export function MappingFields({
  columns,
  mapping,
  onChange,
}: {
  columns: string[];
  mapping: Mapped;
  onChange: (mapping: Mapped) => void;
}): ReactNode {
  const { data: pairs = [] } = useRecord<Suggestion[]>(`${useProject().api}/conversations/suggestions?facet=meta`);
  const metaKeys = distinct(pairs.map(({ value }) => value.split("=")[0])).sort();
  const column = (name: string, key: "id_key" | "author_key" | "explanation_key"): ReactNode => (
    <Labelled name={name}>
      <Select
        options={[["", "No column"], ...columns.map((one): [string, string] => [one, one])]}
        value={mapping[key] ?? ""}
        onPick={(one) => onChange({ ...mapping, [key]: one || undefined })}
      />
    </Labelled>
  );
  const { score_keys: keys, id_key, author_key, explanation_key } = mapping;
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        {column("Each row is about", "id_key")}
        <Labelled name="Which holds">
          <Select
            options={[...MATCHES, ...metaKeys.map((key): [string, string] => [`meta.${key}`, `The metadata's ${key}`])]}
            value={mapping.match}
            onPick={(match) => onChange({ ...mapping, match })}
          />
        </Labelled>
        {column("Author", "author_key")}
        {column("Explanation", "explanation_key")}
      </div>
      {keys && (
        <Group name="Columns with labels">
          <div className="flex flex-wrap gap-x-5">
            {columns.map(
              (one) =>
                ![id_key, author_key, explanation_key].includes(one) && (
                  <Tick
                    key={one}
                    checked={keys.includes(one)}
                    onTick={(on) => onChange({ ...mapping, score_keys: ticked(keys, one, on) })}
                  >
                    {one}
                  </Tick>
                ),
            )}
          </div>
        </Group>
      )}
    </>
  );
}
