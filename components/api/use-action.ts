import { useState } from "react";

export type Action = {
  busy: boolean;
  error: Error | undefined;
  /** Never rejects. Says whether the work succeeded. */
  run: (work: () => Promise<unknown>) => Promise<boolean>;
};

/** The state of a button or form that writes. */
export function useAction(): Action {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<Error>();
  async function run(work: () => Promise<unknown>): Promise<boolean> {
    setBusy(true);
    setError(undefined);
    try {
      await work();
      return true;
    } catch (failure) {
      setError(failure as Error);
      return false;
    } finally {
      setBusy(false);
    }
  }
  return { busy, error, run };
}
