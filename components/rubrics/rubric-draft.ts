import { toNumber } from "@/components/format/numbers";
import type { Rubric } from "@/lib/rubrics/schema";

export const TYPE_WORDS: Record<Rubric["type"], string> = {
  pass_fail: "Pass or fail",
  choice: "One choice",
  multiple_choice: "Multiple choice",
  scale: "Numeric scale",
  text: "Text",
};

export type ChoiceDraft = { id: number; label: string; value: string };

/** A rubric's form. Numbers are text while they are being typed. */
export type RubricDraft = Record<
  "name" | "question" | "guidance" | "min" | "max" | "threshold" | "direction",
  string
> & { type: Rubric["type"]; choices: ChoiceDraft[] };

export const typed = (value: number | null): string => (value === null ? "" : `${toNumber(value)}`);
export const numberOf = (text: string): number | null => (text.trim() === "" ? null : Number(text));

export function rubricDraft(rubric: Rubric | undefined): RubricDraft {
  const choices =
    rubric && "choices" in rubric
      ? rubric.choices
      : [
          { label: "", value: null },
          { label: "", value: null },
        ];
  const { min, max } = rubric?.type === "scale" ? rubric : { min: 1, max: 5 };
  const { direction, threshold } = rubric && "threshold" in rubric ? rubric : { direction: "higher", threshold: null };
  return {
    name: rubric?.name ?? "",
    type: rubric?.type ?? "pass_fail",
    question: rubric?.question ?? "",
    guidance: rubric?.guidance ?? "",
    choices: choices.map(({ label, value }, id) => ({ id, label, value: typed(value) })),
    min: `${min}`,
    max: `${max}`,
    direction,
    threshold: typed(threshold),
  };
}

/** The server keeps the fields that the type has. */
export function definitionOf(draft: RubricDraft): object {
  const choices = draft.choices.flatMap(({ label, value }) => (label.trim() ? { label, value: numberOf(value) } : []));
  return {
    ...draft,
    choices,
    min: numberOf(draft.min),
    max: numberOf(draft.max),
    threshold: numberOf(draft.threshold),
  };
}
