import { useEffect, useState } from "react";
import { withQuery } from "@/components/api/client";
import { type UploadProgress, upload } from "@/components/api/upload";
import type { Import } from "@/lib/imports/schema";

/** `spans` is known from the preview. Once the server writes spans, it goes on to the end. */
export type Upload = { file: File; api: string; preview: boolean; spans?: boolean };
type Outcome = { progress?: UploadProgress; result?: Import; error?: Error };

/** Sends the file whenever `job` is another one. Unmounting cancels it. */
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
