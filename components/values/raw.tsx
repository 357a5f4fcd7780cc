"use client";

import { Braces } from "lucide-react";
import { parseAsBoolean, useQueryState } from "nuqs";
import { createContext, type ReactNode, use } from "react";
import { ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";

const RAW = parseAsBoolean.withDefault(false);
const Context = createContext(false);

/** Whether values show as JSON, and Markdown as its source. */
export function useRaw(): boolean {
  return use(Context);
}

export function RawProvider({ children }: { children: ReactNode }): ReactNode {
  const [raw] = useQueryState("raw", RAW);
  return <Context value={raw}>{children}</Context>;
}

export function RawToggle(): ReactNode {
  const [raw, setRaw] = useQueryState("raw", RAW);
  return (
    <ShortcutButton shortcut={KEYS.raw} aria-pressed={raw} onPress={() => setRaw(!raw)}>
      <Braces /> <span className="max-lg:sr-only">Raw</span>
    </ShortcutButton>
  );
}
