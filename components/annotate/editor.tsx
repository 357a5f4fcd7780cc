"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { useProject } from "@/components/api/use-project";
import { outbox } from "@/components/outbox/use-outbox";
import { NameForm } from "@/components/reviewer/name-form";
import { useReviewer } from "@/components/reviewer/use-reviewer";
import { AnswerInput } from "@/components/rubrics/answer-input";
import { useRubrics } from "@/components/rubrics/use-rubrics";
import type { Target } from "@/components/scores/saves";
import { ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { TextArea } from "@/components/ui/text-area";
import type { Answer } from "@/lib/rubrics/answers";
import type { Rubric } from "@/lib/rubrics/schema";
import type { Score } from "@/lib/scores/schema";
import { type Correctable, CorrectionEditor } from "./correction-editor";
import { type Draft, draftOf, savesOf } from "./draft";
import { FailureModePicker } from "./failure-mode-picker";
import { useDraft } from "./use-draft";

type Props = { noun: string; target: Target; scores: Score[]; subject?: Correctable | undefined; onClose: () => void };

function Questions({
  answers,
  onChange,
}: {
  answers: Draft["answers"];
  onChange: (answers: Draft["answers"]) => void;
}): ReactNode {
  const { data: rubrics = [], error } = useRubrics();
  function answer({ name, version, type }: Rubric, given: Answer): void {
    const { [name]: old, ...others } = answers;
    // Picking the chosen answer again takes it back.
    if (given.label && given.label === old?.label) onChange(others);
    else
      onChange({
        ...others,
        [name]: { explanation: type === "text" ? null : old?.explanation, ...given, rubric_version: version },
      });
  }
  return (
    <div className="space-y-1.5">
      {rubrics.map(
        (rubric) =>
          !rubric.archived && (
            <fieldset
              key={rubric.name}
              aria-label={rubric.question}
              className="flex min-w-0 flex-wrap items-center justify-between gap-x-4 gap-y-1"
            >
              <span title={rubric.guidance}>{rubric.question}</span>
              <AnswerInput rubric={rubric} answer={answers[rubric.name]} onAnswer={(given) => answer(rubric, given)} />
            </fieldset>
          ),
      )}
      <Problem error={error} />
    </div>
  );
}

function Fields({ noun, target, scores, subject, onClose, reviewer }: Props & { reviewer: string }): ReactNode {
  const project = useProject();
  const place = [target.conversation_id, target.message_id, target.step_id, target.span_id];
  const [draft, change, end] = useDraft(JSON.stringify([project.name, reviewer, ...place]), () =>
    draftOf(scores, reviewer),
  );
  const note = useRef<HTMLTextAreaElement>(null);
  useEffect(() => note.current?.focus(), []);
  function close(): void {
    end();
    onClose();
  }
  function save(): void {
    for (const one of savesOf(draft, { project, reviewer }, target)) outbox().add(one);
    close();
  }
  const questions = <Questions answers={draft.answers} onChange={(answers) => change({ answers })} />;
  return (
    <>
      {noun === "conversation" && <div className="pb-2">{questions}</div>}
      <TextArea
        ref={note}
        aria-label="Note"
        placeholder={`A note on this ${noun}`}
        value={draft.note}
        onText={(text) => change({ note: text })}
      />
      <FailureModePicker chosen={draft.failureModes} onChange={(failureModes) => change({ failureModes })} />
      {subject && (
        <CorrectionEditor
          subject={subject}
          correction={draft.correction}
          onChange={(correction) => change({ correction })}
        />
      )}
      {noun !== "conversation" && (
        <Disclosure summary="Answer a rubric" startOpen={Object.keys(draft.answers).length > 0}>
          {questions}
        </Disclosure>
      )}
      <div className="flex items-center gap-2 pt-1">
        <span className="mr-auto truncate text-xs text-muted">As {reviewer}</span>
        <Button onClick={close}>Cancel</Button>
        <ShortcutButton look="primary" shortcut={KEYS.submit} onPress={save}>
          Save
        </ShortcutButton>
      </div>
    </>
  );
}

/** Everything that the reviewer says about one target. Escape puts it away and keeps what was typed. */
export function Editor(props: Props): ReactNode {
  const { data: reviewer, error } = useReviewer();
  useShortcut(KEYS.back, props.onClose);
  return (
    <section
      aria-label={`Annotate this ${props.noun}`}
      className="space-y-1 rounded-lg border border-edge bg-raised p-3 text-sm"
    >
      {reviewer && <Fields {...props} reviewer={reviewer.name} />}
      {reviewer === null && <NameForm />}
      <Problem error={error} />
    </section>
  );
}
