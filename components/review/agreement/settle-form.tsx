"use client";

import { type ReactNode, useRef, useState } from "react";
import { ChoiceButton, digitsOf } from "@/components/rubrics/choice-button";
import type { Content } from "@/components/scores/saves";
import { ScoreBadge } from "@/components/scores/score-badge";
import { authorOf, nameInWords } from "@/components/scores/words";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { Group } from "@/components/ui/controls";
import { TextArea } from "@/components/ui/text-area";
import type { Disagreement } from "@/lib/review/agreement/schema";
import { choicesOf, wholeLabel } from "@/lib/rubrics/answers";
import type { Rubric } from "@/lib/rubrics/schema";

type Props = {
  item: Disagreement;
  rubric: Rubric | undefined;
  settled: string | undefined;
  onSettle: (answer: Content) => void;
};

/** The rubric's choices where one can be picked, and any other answer that a reviewer gave. */
function optionsOf({ answers }: Disagreement, rubric: Rubric | undefined): [label: string, answer: Content][] {
  const choices = rubric && rubric.type !== "multiple_choice" ? choicesOf(rubric) : [];
  const given = answers.map(({ label, labels, value, rubric_version }): [string, Content] => [
    wholeLabel({ label, labels }),
    { label, labels, value, rubric_version },
  ]);
  return [
    ...new Map([
      ...choices.map(({ label }): [string, Content] => [label, { label, rubric_version: rubric?.version }]),
      ...given,
    ]),
  ];
}

export function SettleForm({ item, rubric, settled, onSettle }: Props): ReactNode {
  const [reason, setReason] = useState(item.settled?.explanation ?? "");
  const field = useRef<HTMLTextAreaElement>(null);
  useShortcut(KEYS.note, () => field.current?.focus());
  const options = optionsOf(item, rubric);
  const digits = digitsOf(options.map(([label]) => ({ label })));
  return (
    <aside aria-label="Settle" className="side-form divide-y overflow-y-auto *:px-4 *:py-3">
      <div>
        <h2 className="font-medium">{rubric?.question ?? nameInWords(item.answers[0]?.name ?? "")}</h2>
        {rubric?.guidance && <p className="verbatim mt-0.5 text-xs text-muted">{rubric.guidance}</p>}
      </div>
      <ul aria-label="Answers" className="space-y-2">
        {item.answers.map((score) => (
          <li key={score.id}>
            <p className="flex items-center justify-between gap-2">
              <span className="truncate">{authorOf(score)}</span> <ScoreBadge score={score} nameless />
            </p>
            {score.explanation && <p className="verbatim text-xs text-soft">{score.explanation}</p>}
          </li>
        ))}
      </ul>
      <div className="space-y-2">
        <TextArea
          ref={field}
          aria-label="Reason"
          placeholder="Reason, if you like (C to write, Esc to leave)"
          value={reason}
          onText={setReason}
        />
        <Group name="The settled label">
          <div className="flex flex-wrap gap-1.5">
            {options.map(([label, answer], index) => (
              <ChoiceButton
                key={label}
                label={label}
                chosen={label === settled}
                digit={digits[index]}
                onPick={() => onSettle({ ...answer, explanation: reason })}
              />
            ))}
          </div>
        </Group>
        <p className="text-xs text-muted">
          {item.settled ? `Settled by ${authorOf(item.settled)}. ` : ""}It stands for this item in lists and filters.
          The reviewers' answers stay as they are.
        </p>
      </div>
    </aside>
  );
}
