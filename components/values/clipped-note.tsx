import { Scissors } from "lucide-react";
import type { ReactNode } from "react";

type Props = { loading: boolean; error: Error | undefined; onLoad: () => void };

export function ClippedNote({ loading, error, onLoad }: Props): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-xs text-muted">
      <Scissors className="size-3" /> Long values are cut short.
      <button type="button" className="link" onClick={onLoad}>
        {loading ? "Loading…" : "Load all of it"}
      </button>
      {error && (
        <span role="alert" className="text-bad">
          {error.message}
        </span>
      )}
    </p>
  );
}
