"use client";

import { Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { KeyHint } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";

const PAUSE_MS = 250;

type Props = { label: string; value: string | null; onChange: (value: string | null) => void };

/** Searches when typing pauses. Enter, Escape and the down arrow hand the keys back to the list. */
export function SearchBox({ label, value, onChange }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string | null>(null);
  useShortcut(KEYS.search, () => input.current?.select());

  function commit(): void {
    if (draft === null) return;
    onChange(draft === "" ? null : draft);
    setDraft(null);
  }
  const onPause = useEffectEvent(commit);
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => onPause(), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);

  const text = draft ?? value ?? "";
  return (
    <label className="field flex w-80 items-center gap-2 pr-1 outline-accent -outline-offset-1 focus-within:outline-2 max-sm:flex-1">
      <Search className="text-muted" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        maxLength={1000}
        value={text}
        onChange={(event) => setDraft(event.target.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || !["Enter", "Escape", "ArrowDown"].includes(event.key)) return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
        className="min-w-0 flex-1 text-ellipsis outline-none"
      />
      {text === "" && <KeyHint shortcut={KEYS.search} />}
    </label>
  );
}
