"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { KeyHint } from "@/components/shortcuts/key-hint";
import { DIGITS, KEYS, type Shortcut } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import type { Choice } from "@/lib/rubrics/schema";

/** A scale's points take their own digits, with 0 for 10. Other choices count from 1. */
export function digitsOf(choices: Pick<Choice, "label">[]): (Shortcut | undefined)[] {
  const own = choices.length <= 10 && choices.every(({ label }) => /^(\d|10)$/.test(label));
  const digits = choices.map(({ label }, index) => (own ? Number(label) : index + 1) % 10);
  return digits.map((digit, index) => (digits.indexOf(digit) === index ? DIGITS[digit] : undefined));
}

type Props = {
  label: string;
  chosen: boolean;
  digit: Shortcut | undefined;
  /** Its digit keeps its place but does nothing, so that no button moves under the pointer. */
  resting?: boolean;
  onPick: () => void;
};

/** With a digit, that key picks it. */
export function ChoiceButton({ label, chosen, digit, resting, onPick }: Props): ReactNode {
  useShortcut(digit ?? KEYS.answer, onPick, digit !== undefined && !resting);
  return (
    <button
      type="button"
      aria-pressed={chosen}
      aria-keyshortcuts={resting ? undefined : digit?.keys[0]}
      onClick={onPick}
      className="flex min-h-7 max-w-full min-w-7 items-center justify-center gap-1.5 rounded-md border border-edge bg-raised px-2 text-left hover:bg-hover aria-pressed:border-accent aria-pressed:bg-accent-wash aria-pressed:font-medium aria-pressed:text-accent"
    >
      {digit && digit.keys[0] !== label && (
        <span aria-hidden="true" className={clsx("-ml-0.5 flex", resting && "*:*:text-transparent")}>
          <KeyHint shortcut={digit} />
        </span>
      )}
      <span className="wrap-anywhere first-letter:uppercase">{label}</span>
    </button>
  );
}
