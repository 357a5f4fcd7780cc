import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";

export function ImportNotes({ notes }: { notes: string[] }): ReactNode {
  return notes.map((note) => (
    <Callout key={note} tone="warn">
      {note}
    </Callout>
  ));
}
