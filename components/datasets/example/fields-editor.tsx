"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/controls";
import { TextArea } from "@/components/ui/text-area";
import type { Json, JsonObject } from "@/lib/json/exact";
import { listOf } from "@/lib/json/fields";
import { blankLike, type Draft, draftOf, type Kind } from "./draft";

const KINDS: [Kind, string][] = [
  ["text", "Text"],
  ["number", "Number"],
  ["boolean", "Yes or no"],
  ["list", "List"],
  ["fields", "Fields"],
  ["null", "Nothing"],
];

type ValueProps = { draft: Draft; label: string; first: boolean; onText: (text: string) => void };

function Value({ draft: { kind, text }, label, first, onText }: ValueProps): ReactNode {
  const common = { "aria-label": label, value: text, autoFocus: first };
  if (kind === "text")
    return <TextArea {...common} className="text-field min-h-7 py-0.75" maxLength={undefined} onText={onText} />;
  if (kind === "number") return <Input {...common} className="w-full" inputMode="decimal" onText={onText} />;
  if (kind !== "boolean") return null;
  const options: [string, string][] = [
    ["false", "No"],
    ["true", "Yes"],
  ];
  return <Select {...common} options={options} onPick={onText} />;
}

type Props = {
  /** Names the controls for a screen reader. */
  path: string;
  drafts: Draft[];
  onChange: (drafts: Draft[]) => void;
  list?: boolean;
  /** The key of the draft whose value takes the focus when it appears. */
  focused?: number | undefined;
  /** Fields that have a meaning here, each with the value that it starts from. */
  offered?: JsonObject;
  /** What an empty list's first item starts from. */
  pattern?: Json | undefined;
};

/** Any JSON as a form. */
export function FieldsEditor({ path, drafts, onChange, list, focused, offered = {}, pattern = "" }: Props): ReactNode {
  const last = drafts.at(-1);
  const adder = (words: string, make: () => Draft): ReactNode => (
    <Button
      key={words}
      look="quiet"
      className="font-normal"
      aria-label={`Add ${words} to ${path}`}
      onClick={() => onChange([...drafts, make()])}
    >
      <Plus /> {words}
    </Button>
  );
  return (
    <div className="space-y-1.5">
      {drafts.map((draft, index) => {
        const own = `${path} ${list ? index + 1 : draft.name || `field ${index + 1}`}`;
        const set = (change: Partial<Draft>): void => onChange(drafts.with(index, { ...draft, ...change }));
        return (
          <div key={draft.key} className="space-y-1.5">
            <div className="flex items-start gap-1.5 max-sm:flex-wrap">
              {list ? (
                <span className="w-4 shrink-0 leading-7 text-muted tabular-nums">{index + 1}</span>
              ) : (
                <Input
                  aria-label={`Name of ${path} field ${index + 1}`}
                  placeholder="Name"
                  className="w-32 shrink-0"
                  value={draft.name}
                  onText={(name) => set({ name })}
                />
              )}
              <div className="min-w-0 flex-1 basis-32">
                <Value draft={draft} label={own} first={focused === draft.key} onText={(text) => set({ text })} />
              </div>
              <Select
                aria-label={`Kind of ${own}`}
                className="shrink-0 text-muted"
                options={KINDS}
                value={draft.kind}
                onPick={(kind) => set({ kind: kind as Kind })}
              />
              <Button look="icon" aria-label={`Remove ${own}`} onClick={() => onChange(drafts.toSpliced(index, 1))}>
                <X />
              </Button>
            </div>
            {(draft.kind === "list" || draft.kind === "fields") && (
              <div className="ml-1.5 border-l pl-3">
                <FieldsEditor
                  path={own}
                  list={draft.kind === "list"}
                  drafts={draft.children}
                  pattern={listOf(offered[draft.name])[0]}
                  onChange={(children) => set({ children })}
                />
              </div>
            )}
          </div>
        );
      })}
      <div className="-ml-2 flex flex-wrap">
        {list
          ? adder("an item", () => (last ? blankLike(last) : draftOf(pattern)))
          : adder("a field", () => draftOf(""))}
        {Object.entries(offered).map(
          ([name, value]) => !drafts.some((draft) => draft.name === name) && adder(name, () => draftOf(value, name)),
        )}
      </div>
    </div>
  );
}
