"use client";

import { Command } from "cmdk";
import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "@/components/format/numbers";
import { KeyHint } from "@/components/shortcuts/key-hint";
import { KEYS, type Shortcut } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { Button, buttonClass } from "./button";
import { Picker } from "./picker";
import { PopoverButton } from "./popover-button";

export type Suggested = { name: string; count?: number };

type Props = {
  /** What one tag is, as in "failure mode". */
  noun: string;
  chosen: string[];
  suggestions: Suggested[];
  onChange: (chosen: string[]) => void;
  onOpen?: () => void;
  shortcut?: Shortcut | undefined;
};

/** A few names out of those in use, or new ones. A name that differs only in letter case is the one in use. */
export function TagPicker({ noun, chosen, suggestions, onChange, onOpen, shortcut }: Props): ReactNode {
  const [text, setText] = useState<string | null>(null);
  const show = (open: boolean): void => {
    setText(open ? "" : null);
    if (open) onOpen?.();
  };
  useShortcut(shortcut ?? KEYS.tag, () => show(true), shortcut !== undefined);
  const typed = (text ?? "").trim().slice(0, 128);
  const fitting = suggestions.filter(({ name }) => name.toLowerCase().includes(typed.toLowerCase()));
  const isKnown = [...chosen, ...suggestions.map(({ name }) => name)].some(
    (name) => name.toLowerCase() === typed.toLowerCase(),
  );
  const add = (name: string): void => {
    onChange([...new Set([...chosen, name])]);
    show(false);
  };
  const face = (
    <>
      <Plus /> Add a {noun} {shortcut && <KeyHint shortcut={shortcut} />}
    </>
  );
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      {chosen.map((name) => (
        <span key={name} className="flex h-7 max-w-full items-center rounded-md border bg-sunken pl-2">
          <span className="truncate">{name}</span>
          <Button
            look="icon"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(chosen.filter((other) => other !== name))}
          >
            <X />
          </Button>
        </span>
      ))}
      <PopoverButton
        label={`Add a ${noun}`}
        face={face}
        className={buttonClass("quiet", "font-normal first:-ml-2")}
        open={text !== null}
        onOpen={show}
      >
        <Picker label={`Find or name a ${noun}`} text={text ?? ""} onText={setText} filter={false} empty="Type a name">
          {fitting.map(({ name, count }) => (
            <Command.Item key={name} value={`known ${name}`} className="option" onSelect={() => add(name)}>
              <span className="truncate">{name}</span>
              {count !== undefined && (
                <span className="ml-auto text-xs text-muted tabular-nums">{formatCount(count)}</span>
              )}
            </Command.Item>
          ))}
          {typed && !isKnown && (
            <Command.Item value="new" className="option" onSelect={() => add(typed)}>
              <Plus className="text-muted" /> <span className="truncate">New: “{typed}”</span>
            </Command.Item>
          )}
        </Picker>
      </PopoverButton>
    </div>
  );
}
