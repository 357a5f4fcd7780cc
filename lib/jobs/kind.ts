import type { z } from "zod";

export type JobContext = {
  /** Aborted on timeout, cancellation and shutdown. A job that shutdown interrupts runs again at the next start. */
  signal: AbortSignal;
  /** Cheap enough to call for every item: the worker saves the latest value twice a second. */
  progress(done: number, total: number | null): void;
};

export type JobKind<Payload = unknown> = {
  kind: string;
  /** Parses the stored JSON before each attempt. A recurring job's payload is `{}`. */
  payload: z.ZodType<Payload>;
  /** For one attempt. */
  timeoutMs: number;
  maxAttempts: number;
  /** Makes the job recur this long after each run ends, whether it worked or not. */
  everyMs?: number | (() => number);
  /** May run more than once for one job, so it has to be safe to repeat. */
  run(payload: Payload, context: JobContext): Promise<unknown>;
};

export function defineJob<Payload>(job: JobKind<Payload>): JobKind<Payload> {
  return job;
}

/** Null for a job that does not recur. */
export function intervalOf({ everyMs }: JobKind): number | null {
  return typeof everyMs === "function" ? everyMs() : (everyMs ?? null);
}

/** The key of a recurring job's one row. */
export function recurringKey(kind: string): string {
  return `recurring:${kind}`;
}
