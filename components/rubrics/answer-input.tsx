"use client";

import type { ReactNode } from "react";
import { TextArea } from "@/components/ui/text-area";
import { type Answer, choicesOf } from "@/lib/rubrics/answers";
import type { Rubric } from "@/lib/rubrics/schema";
import { ChoiceButton, digitsOf } from "./choice-button";

type Props = {
  rubric: Rubric;
  answer: Answer | undefined;
  /** `whole` when that one act finishes the answer. */
  onAnswer: (answer: Answer, whole: boolean) => void;
  /** Where given, its choices have digits, which pick them while this is true. */
  keyed?: boolean;
};

function NumberInput({ rubric, answer, onAnswer }: Props & { rubric: { min: number; max: number } }): ReactNode {
  const { min, max, question } = rubric;
  return (
    <span className="flex items-center gap-2 text-muted">
      <input
        type="number"
        step="any"
        min={min}
        max={max}
        aria-label={question}
        className="field w-24 text-ink"
        defaultValue={answer?.value ?? ""}
        onChange={({ target }) =>
          onAnswer({ value: target.value !== "" && target.validity.valid ? target.valueAsNumber : null }, false)
        }
        onKeyDown={(event) => {
          if (event.key === "Escape") event.currentTarget.blur();
          if (event.key === "Enter" && event.currentTarget.reportValidity() && typeof answer?.value === "number")
            onAnswer(answer, true);
        }}
      />
      from {min} to {max}
    </span>
  );
}

/** The control that suits a rubric's type. */
export function AnswerInput(props: Props): ReactNode {
  const { rubric, answer, onAnswer, keyed } = props;
  const choices = choicesOf(rubric);
  if (rubric.type === "text") {
    return (
      <TextArea
        aria-label={rubric.question}
        value={answer?.explanation ?? ""}
        onText={(explanation) => onAnswer({ explanation }, false)}
      />
    );
  }
  if (rubric.type === "scale" && choices.length === 0) return <NumberInput {...props} rubric={rubric} />;
  const several = rubric.type === "multiple_choice";
  const chosen = several ? (answer?.labels ?? []) : [answer?.label];
  const toggled = (label: string): string[] =>
    choices.flatMap((choice) => (chosen.includes(choice.label) !== (choice.label === label) ? choice.label : []));
  const digits = keyed === undefined ? [] : digitsOf(choices);
  return (
    <div className="flex flex-wrap gap-1.5">
      {choices.map(({ label }, index) => (
        <ChoiceButton
          key={label}
          label={label}
          chosen={chosen.includes(label)}
          digit={digits[index]}
          resting={!keyed}
          onPick={() => onAnswer(several ? { labels: toggled(label) } : { label }, !several)}
        />
      ))}
    </div>
  );
}
