import type { Evaluator, ExperimentDefinition, Task } from "./definition";

export type Plan = {
  tasks: Map<string, Task>;
  own: Evaluator[];
  stored: string[];
  concurrency: number;
  timeoutMs: number;
};

/** A longer timer fires at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

function need(holds: unknown, message: string): void {
  if (!holds) throw new TypeError(message);
}

/** A definition may come from plain JavaScript, so it is checked before an experiment is made or anything is spent. */
export function planOf(definition: ExperimentDefinition): Plan {
  const { dataset, task, variants, evaluators = [], thresholds = {} } = definition;
  const { concurrency = 4, timeoutMs = 120_000, maxErrors = 0 } = definition;
  need(typeof dataset === "string", "dataset: Expected a dataset's name");
  need(!task !== !variants, "Give either task or variants");
  const tasks = new Map(Object.entries(variants ?? { default: task as Task }));
  for (const [name, one] of tasks)
    need(typeof one === "function", `${variants ? `variants.${name}` : "task"}: Expected a function`);
  need(Number.isInteger(concurrency) && concurrency > 0, "concurrency: Expected a whole number above 0");
  need(timeoutMs >= 1 && timeoutMs <= MAX_TIMEOUT_MS, `timeoutMs: Expected a number from 1 to ${MAX_TIMEOUT_MS}`);
  need(maxErrors >= 0, "maxErrors: Expected a number that is 0 or more");
  need(Array.isArray(evaluators), "evaluators: Expected a list");
  const own = evaluators.filter((one) => typeof one !== "string");
  const stored = evaluators.filter((one) => typeof one === "string");
  for (const one of own) {
    need(typeof one?.evaluate === "function", "evaluators: Expected a stored one's name, or {name, evaluate}");
    need(/^\S(.{0,126}\S)?$/.test(one.name ?? ""), "evaluators: A name has 1 to 128 characters, and no space around");
    need([undefined, "higher", "lower"].includes(one.direction), `${one.name}: A direction is "higher" or "lower"`);
  }
  const names = [...own.map(({ name }) => name), ...stored];
  for (const [index, name] of names.entries()) need(names.indexOf(name) === index, `Two evaluators are named ${name}`);
  for (const [name, threshold] of Object.entries(thresholds)) {
    need(names.includes(name), `thresholds: No evaluator is named ${name}. There are: ${names.join(", ") || "none"}`);
    need(Number.isFinite(threshold), `thresholds.${name}: Expected a number`);
  }
  return { tasks, own, stored, concurrency, timeoutMs };
}
