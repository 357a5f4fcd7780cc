import type { Rubric } from "@/lib/rubrics/schema";
import type { Form } from "./schema";

export const EMPTY_FORM: Form = { answers: {}, note: "", failure_modes: [], pin: null };

export function answerTo({ answers }: Form, { name }: Rubric): Form["answers"][string] | undefined {
  return Object.hasOwn(answers, name) ? answers[name] : undefined;
}

export function isAnswered(form: Form, rubric: Rubric): boolean {
  const { label, labels, value, explanation } = answerTo(form, rubric) ?? {};
  return rubric.type === "text" ? Boolean(explanation?.trim()) : (label ?? labels ?? value ?? null) !== null;
}

/** Text may be left empty, unless nothing else is asked. */
export function unanswered(form: Form, rubrics: Rubric[]): Rubric[] {
  const required = rubrics.filter(({ type }) => type !== "text");
  if (required.length === 0) return rubrics.some((rubric) => isAnswered(form, rubric)) ? [] : rubrics.slice(0, 1);
  return required.filter((rubric) => !isAnswered(form, rubric));
}
