"use client";

import { type ComponentProps, type ReactNode, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import type { Shortcut } from "./keys";
import { useShortcut } from "./registry";

const NAMES: Record<string, string> = {
  Escape: "Esc",
  Enter: "↵",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
};
const never = () => (): void => {};

function useKeyNames({ keys }: Shortcut): string[] {
  const apple = useSyncExternalStore(
    never,
    () => /Mac|iPhone|iPad/.test(navigator.userAgent),
    () => false,
  );
  return keys
    .flatMap((key) => key.split("+"))
    .map((key) =>
      key === "Mod" ? (apple ? "⌘" : "Ctrl") : (NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key)),
    );
}

export function KeyHint({ shortcut }: { shortcut: Shortcut }): ReactNode {
  return (
    <span className="ml-auto inline-flex shrink-0 gap-0.5">
      {useKeyNames(shortcut).map((name) => (
        <kbd
          key={name}
          className="grid h-4.5 min-w-4.5 place-items-center rounded-sm border bg-page px-1 font-sans text-2xs font-normal text-muted"
        >
          {name}
        </kbd>
      ))}
    </span>
  );
}

type Props = Omit<ComponentProps<typeof Button>, "onClick"> & { shortcut: Shortcut; onPress: () => void };

/** A button and its key, which work for exactly as long as each other. */
export function ShortcutButton({ shortcut, onPress, ...props }: Props): ReactNode {
  useShortcut(shortcut, onPress, !props.disabled);
  const title = `${shortcut.label} (${useKeyNames(shortcut).join(" ")})`;
  return <Button look="quiet" title={title} onClick={() => onPress()} {...props} />;
}
