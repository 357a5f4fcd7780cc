import { errorReply } from "@/lib/api/replies";
import { stringifyJson } from "@/lib/json/exact";
import type { Run } from "./run";
import { type Import, type ImportLine, PROGRESS_TYPE, type Progress } from "./schema";

const EVERY_MS = 200;

/** Answers at once, with a line now and then as the work goes on. The last line is its result or its error. */
export function progressReply(work: (report: Run["progress"]) => Promise<Import>): Response {
  let open = true;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (line: ImportLine): void => {
        if (open) controller.enqueue(Buffer.from(`${stringifyJson(line)}\n`));
      };
      let last = { phase: "", at: 0 };
      function report(progress: Progress): void {
        if (progress.phase === last.phase && performance.now() - last.at < EVERY_MS) return;
        last = { phase: progress.phase, at: performance.now() };
        send(progress);
      }
      void work(report)
        .then(
          (data) => send({ data }),
          async (error: unknown) => send(await errorReply(error).json()),
        )
        .then(() => open && controller.close());
    },
    cancel() {
      open = false;
    },
  });
  // Compression, ours or a proxy's, would hold the lines back.
  const headers = {
    "content-type": PROGRESS_TYPE,
    "cache-control": "no-store, no-transform",
    "x-accel-buffering": "no",
  };
  return new Response(body, { headers });
}
