"use client";

import { type ReactNode, useState } from "react";
import { formatCount } from "@/components/format/numbers";

/** `items` pairs each item with its position, which is all the identity that an entry of a user's list has. */
type Bounded<Item> = { items: [position: number, item: Item][]; more: ReactNode };

/** The start of a list of any length, and a button for the rest. `include` is a position that must be shown. */
export function useBounded<Item>(all: readonly Item[], step = 50, include = -1): Bounded<Item> {
  const [asked, setAsked] = useState(step);
  if (include >= asked) setAsked(include + step);
  const left = all.length - asked;
  const more = left > 0 && (
    <button type="button" className="link my-1 block text-xs" onClick={() => setAsked(asked + 4 * step)}>
      {left > 4 * step ? `Show ${4 * step} more of ${formatCount(left)}` : `Show ${left} more`}
    </button>
  );
  return { items: [...all.slice(0, asked).entries()], more };
}
