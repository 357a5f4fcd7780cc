"use client";

import { Command } from "cmdk";
import { type ReactNode, useState } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { ONCE, useRecord } from "@/components/api/use-record";
import { formatCount } from "@/components/format/numbers";
import { Picker } from "@/components/ui/picker";
import type { Facet, Suggestion } from "@/lib/conversations/filter";

type Props = { label: string; facet?: Facet; onPick: (value: string) => void };

/** Suggests the values that the project holds, and takes any other as typed. */
export function ValuePicker({ label, facet, onPick }: Props): ReactNode {
  const [text, setText] = useState("");
  const url = withQuery(`${useProject().api}/conversations/suggestions`, { facet, q: text });
  const { data, error, isLoading } = useRecord<Suggestion[]>(facet ? url : null, { ...ONCE, keepPreviousData: true });
  // The previous answer stands in while the next one loads, less what no longer fits.
  const suggestions = data?.filter(({ value }) => value.toLowerCase().includes(text.toLowerCase())) ?? [];
  const usable = facet === "meta" ? /^[^=]+=/.test(text) : text !== "";
  const typed = usable && !suggestions.some(({ value }) => value === text) && (data !== undefined || !isLoading);
  const empty = error?.message ?? (isLoading ? "Loading…" : facet === "meta" ? "Type key=value" : "Type a value");
  return (
    <Picker label={label} text={text} onText={setText} filter={false} empty={empty}>
      {suggestions.map(({ value, count }) => (
        <Command.Item key={value} value={`known ${value}`} className="option" onSelect={() => onPick(value)}>
          <span className="truncate">{value}</span>
          <span className="ml-auto text-xs text-muted tabular-nums">{formatCount(count)}</span>
        </Command.Item>
      ))}
      {typed && (
        <Command.Item value={`typed ${text}`} className="option" onSelect={() => onPick(text)}>
          <span className="truncate">Use “{text}”</span>
        </Command.Item>
      )}
    </Picker>
  );
}
