import { ApiError, found } from "@/lib/api/errors";
import { transaction } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { finishRuns } from "./finish";
import { wake } from "./runner/job";
import type { ExampleCopy, RunResult } from "./schema";
import { examplesIn, getExperiment } from "./store";
import { askedIn } from "./tasks/messages";
import { reported } from "./tasks/outcome";
import { citeTraces, runConversationId } from "./traces";

/** The caller has usually sent its spans already, and they need only be assembled. */
const SPAN_WAIT_MS = 1000;

/** Takes the result of a run that its caller made. Sending it again changes nothing. */
export async function reportRun(
  project: Project,
  experimentId: string,
  runId: string,
  result: RunResult,
): Promise<void> {
  const experiment = await getExperiment(project, experimentId);
  await transaction(async (tx) => {
    const run = found(
      await tx.run.findFirst({ where: { id: runId, experimentId } }),
      `run ${runId} in this experiment`,
    );
    if (experiment.variants[run.variant]?.task.type !== "external")
      throw new ApiError(409, "The server makes this variant's runs");
    if (run.status !== "pending") return;
    const traceId = result.trace_id ?? run.traceId;
    if (traceId !== run.traceId) {
      const other = await tx.run.findFirst({ where: { conversationId: runConversationId(project, traceId) } });
      if (other) throw new ApiError(409, `trace_id: The run ${other.id} has this trace`);
      await citeTraces(tx, project, [traceId]);
    }
    const example = (await examplesIn(experimentId, [run.example], tx)).get(run.example) as ExampleCopy;
    const outcome = reported(
      askedIn(example),
      result.output ?? null,
      result.error ?? undefined,
      result.duration_ms ?? null,
    );
    await finishRuns(tx, project, [
      { ...outcome, id: runId, traceId, spanWaitMs: SPAN_WAIT_MS, scores: result.scores },
    ]);
  });
  if (experiment.evaluators.length > 0 && !experiment.cancelled) await wake(project, experimentId);
}
