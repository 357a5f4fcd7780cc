import { inspect } from "node:util";
import { causeOf } from "@/lib/config/log";
import type { Evaluator, Task, Verdict } from "./definition";
import { decode, encode } from "./json";
import type { Plan } from "./plan";
import type { Run } from "./records";
import { inTrace } from "./tracing";

type Scored = { name: string; value?: number; label?: string; explanation?: string; error?: string };
export type Result = { output?: unknown; error?: string; duration_ms?: number; scores?: Scored[] };

function messageOf(error: unknown): string {
  const cause = error instanceof Error && error.cause ? `: ${causeOf(error.cause)}` : "";
  const text =
    error instanceof Error ? causeOf(error) || error.name : typeof error === "string" ? error : inspect(error);
  return (text + cause).slice(0, 2000) || "It threw an empty string";
}

/** Stops waiting when the time is up, also for work that ignores its signal. */
async function within<T>(ms: number, stop: AbortSignal, work: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
  stop.throwIfAborted();
  const own = new AbortController();
  const ended = new Promise<never>((_, reject) =>
    own.signal.addEventListener("abort", () => reject(own.signal.reason)),
  );
  const timer = setTimeout(() => own.abort(new Error(`It took more than ${ms} ms`)), ms);
  const forward = (): void => own.abort(stop.reason);
  stop.addEventListener("abort", forward);
  try {
    return await Promise.race([ended, work(own.signal)]);
  } finally {
    clearTimeout(timer);
    stop.removeEventListener("abort", forward);
  }
}

/** A missing `return` is an error and not "does not apply", or it would shrink the sample unseen. */
function scoreOf(name: string, verdict: Verdict): Scored[] {
  if (verdict === null) return [];
  const { value, label, explanation } = typeof verdict === "object" ? verdict : ({ value: verdict } as Scored);
  if (typeof value !== "boolean" && !Number.isFinite(value))
    throw new Error(`It gave ${inspect(verdict)}. Expected true, false, a finite number, {value} or null`);
  return [{ name, value: Number(value), label, explanation }];
}

/** Runs a task and the caller's own evaluators. What they throw is part of the result. */
export async function perform(run: Run, { tasks, own, timeoutMs }: Plan, stop: AbortSignal): Promise<Result> {
  const task = tasks.get(run.variant) as Task;
  // A task that changes its input must not change what the evaluators see.
  const { input, metadata } = structuredClone(run.example);
  const started = performance.now();
  let output: unknown;
  try {
    output = await within(timeoutMs, stop, (signal) =>
      inTrace(run.trace_id, (traceparent) =>
        task(input, { metadata, repetition: run.repetition, signal, traceparent }),
      ),
    );
  } catch (error) {
    return { error: messageOf(error), duration_ms: performance.now() - started };
  }
  const duration_ms = performance.now() - started;
  let sent: unknown;
  try {
    sent = decode(encode(output));
  } catch (error) {
    return { error: `The output is not JSON: ${messageOf(error)}`, duration_ms };
  }
  const scores: Scored[] = [];
  const { id: _, ...example } = run.example;
  const score = (evaluator: Evaluator): Promise<Scored[]> =>
    within(timeoutMs, stop, (signal) => evaluator.evaluate({ ...example, output, signal }))
      .then((verdict) => scoreOf(evaluator.name, verdict))
      .catch((error: unknown) => [{ name: evaluator.name, error: messageOf(error) }]);
  for (const evaluator of own) scores.push(...(await score(evaluator)));
  return { output: sent, duration_ms, scores };
}
