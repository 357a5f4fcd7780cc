"use client";

import type { ComponentProps, ReactNode } from "react";

type Props = Omit<ComponentProps<"textarea">, "onChange"> & { onText: (text: string) => void };

/** Grows with its text. Escape leaves it, so that the screen's single keys work again. */
export function TextArea({ onText, ...props }: Props): ReactNode {
  return (
    <textarea
      className="text-field"
      maxLength={100_000}
      onChange={({ target }) => onText(target.value)}
      onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
      {...props}
    />
  );
}
