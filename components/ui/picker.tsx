"use client";

import { Command } from "cmdk";
import type { ReactNode } from "react";

type Props = {
  label: string;
  text: string;
  onText: (text: string) => void;
  /** Off when the options already answer the text. */
  filter?: boolean;
  empty?: string;
  children: ReactNode;
};

/** A text box over a list of options, moved through with the arrow keys. */
export function Picker({ label, text, onText, filter = true, empty = "Nothing matches", children }: Props): ReactNode {
  return (
    <Command label={label} shouldFilter={filter} loop vimBindings={false} className="flex min-h-0 flex-col">
      <Command.Input
        autoFocus
        value={text}
        onValueChange={onText}
        placeholder={label}
        className="h-10 shrink-0 border-b px-3 outline-none"
      />
      <Command.List className="max-h-[28rem] scroll-py-1 overflow-y-auto p-1 **:[[cmdk-group-heading]]:px-2 **:[[cmdk-group-heading]]:py-1.5 **:[[cmdk-group-heading]]:text-xs **:[[cmdk-group-heading]]:text-muted">
        <Command.Empty className="px-2 py-5 text-center text-muted">{empty}</Command.Empty>
        {children}
      </Command.List>
    </Command>
  );
}
