import { X } from "lucide-react";
import type { ReactNode } from "react";

type Props = { name: string; onRemove: () => void; children: ReactNode };

export function FilterChip({ name, onRemove, children }: Props): ReactNode {
  return (
    <div className="flex h-7 max-w-full items-stretch rounded-md border border-edge bg-sunken">
      {children}
      <button
        type="button"
        aria-label={`Remove the filter: ${name}`}
        onClick={onRemove}
        className="grid w-6 shrink-0 place-items-center rounded-r-md border-l text-muted hover:bg-pressed hover:text-ink"
      >
        <X className="size-3" />
      </button>
    </div>
  );
}
