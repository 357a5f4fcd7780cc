import { useEffect, useState } from "react";
import { withQuery } from "@/components/api/client";
import { type UploadProgress, upload } from "@/components/api/upload";
import type { Import } from "@/lib/imports/schema";

export type Upload = { file: File; api: string; preview: boolean };
type Outcome = { progress?: UploadProgress; result?: Import; error?: Error };

/** Sends the file whenever `job` is another one. Unmounting cancels it, and the server then keeps nothing. */
export function useImport(job: Upload | undefined): Outcome {
  const [state, setState] = useState<Outcome & { job?: Upload }>({});
  useEffect(() => {
    if (!job) return;
    const cancel = new AbortController();
    const report = (outcome: Outcome): void => {
      if (!cancel.signal.aborted) setState({ ...outcome, job });
    };
    const url = withQuery(`${job.api}/conversations/import`, { preview: job.preview ? "true" : null });
    upload<Import>(url, job.file, { signal: cancel.signal, onProgress: (progress) => report({ progress }) }).then(
      (result) => report({ result }),
      (error: Error) => report({ error }),
    );
    return () => cancel.abort();
  }, [job]);
  return state.job === job ? state : {};
}
