"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { AnswerInput } from "@/components/rubrics/answer-input";
import { answerTo } from "@/lib/review/form";
import type { Form } from "@/lib/review/schema";
import type { Answer } from "@/lib/rubrics/answers";
import type { Rubric } from "@/lib/rubrics/schema";

type Props = {
  rubric: Rubric;
  form: Form;
  active: boolean;
  onAnswer: (answer: Answer, whole: boolean) => void;
  onFocus: () => void;
};

/** The active question has the digits and takes the focus if its answer is typed. */
export function Question({ rubric, form, active, onAnswer, onFocus }: Props): ReactNode {
  const box = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (!active) return;
    box.current?.scrollIntoView({ block: "nearest" });
    const input = box.current?.querySelector<HTMLElement>("textarea, input");
    input?.focus();
    return () => input?.blur();
  }, [active]);
  return (
    <fieldset
      ref={box}
      aria-label={rubric.question}
      aria-current={active || undefined}
      onFocus={onFocus}
      className="min-w-0 space-y-2 border-b px-4 py-3 aria-[current]:bg-page aria-[current]:shadow-[inset_2px_0_var(--color-accent)]"
    >
      <div>
        <p className={active ? "font-medium" : "text-soft"}>{rubric.question}</p>
        {rubric.guidance && <p className="verbatim mt-0.5 text-xs text-muted">{rubric.guidance}</p>}
      </div>
      <AnswerInput rubric={rubric} answer={answerTo(form, rubric)} onAnswer={onAnswer} keyed={active} />
    </fieldset>
  );
}
