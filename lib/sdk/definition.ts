import type { ClientOptions } from "./http";
import type { Comparison, Experiment, JsonObject, RunCounts } from "./records";

export type TaskContext = {
  metadata: JsonObject;
  /** From 0. */
  repetition: number;
  /** Aborted when the time is up or the experiment is stopped. */
  signal: AbortSignal;
  /** A W3C header. Send it to an agent in another process, and its spans join the run. */
  traceparent: string;
};

/** It gives text, an assistant message with `tool_calls`, or any JSON. If it throws, the run has failed. */
export type Task<Input = JsonObject, Output = unknown> = (
  input: Input,
  context: TaskContext,
) => Output | Promise<Output>;

/** True is 1 and false is 0. Null is no score, for an example that the evaluator does not apply to. */
export type Verdict = boolean | number | null | { value: boolean | number; label?: string; explanation?: string };

export type Evaluator<Input = JsonObject, Output = unknown, Expected = JsonObject> = {
  name: string;
  /** Which values are better; `higher` unless given. */
  direction?: "higher" | "lower";
  evaluate(run: {
    input: Input;
    output: Output;
    expected: Expected;
    metadata: JsonObject;
    signal: AbortSignal;
  }): Verdict | Promise<Verdict>;
};

export type ExperimentDefinition<Input = JsonObject, Output = unknown, Expected = JsonObject> = ClientOptions & {
  /** A dataset's name. */
  dataset: string;
  datasetVersion?: number;
  split?: string;
  name?: string | undefined;
  meta?: JsonObject;
  /** A string is the name of a stored evaluator, which the server runs. */
  evaluators?: (string | Evaluator<NoInfer<Input>, NoInfer<Output>, Expected>)[];
  repetitions?: number;
  /** Runs at a time; 4 unless given. */
  concurrency?: number;
  /** For each call of a task or an evaluator; 120,000 unless given. */
  timeoutMs?: number;
  /** The worst mean of a score that any variant may have. */
  thresholds?: Record<string, number>;
  /** How many of a variant's runs may lack a score because of an error; none unless given. */
  maxErrors?: number;
  /** An experiment on the same dataset, by id or name, that no variant may be significantly worse than. */
  baseline?: string | undefined;
  signal?: AbortSignal;
  onProgress?(runs: RunCounts): void;
} & ({ task: Task<Input, Output>; variants?: never } | { variants: Record<string, Task<Input, Output>>; task?: never });

export type ExperimentResult = {
  experiment: Experiment;
  /** Against the baseline experiment or, without one, against the first variant. */
  comparisons: Comparison[];
  /** A sentence for each missed threshold, excess of errors and regression. Empty when it passed. */
  failures: string[];
  /** The experiment's screen. */
  url: string;
};

/** Gives types to the default export of a file for `toolmark eval`. */
export function defineExperiment<Input = JsonObject, Output = unknown, Expected = JsonObject>(
  definition: ExperimentDefinition<Input, Output, Expected>,
): ExperimentDefinition<Input, Output, Expected> {
  return definition;
}
