"use client";

import { Pin, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { FailureModePicker } from "@/components/annotate/failure-mode-picker";
import { KeyHint, ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/text-area";
import { oneLine } from "@/components/values/shapes";
import { isAnswered, unanswered } from "@/lib/review/form";
import type { Form } from "@/lib/review/schema";
import { type Answer, choicesOf } from "@/lib/rubrics/answers";
import type { Rubric } from "@/lib/rubrics/schema";
import { Question } from "./question";
import type { Session } from "./use-session";

type Props = { rubrics: Rubric[]; instructions: string; form: Form; session: Session };

function Mistake({ form, edit }: { form: Form; edit: Session["edit"] }): ReactNode {
  if (!form.pin) {
    return (
      <p className="flex min-h-7 items-center gap-1.5 text-muted">
        <Pin /> Select a step to pin the first mistake
        <span className="flex">
          <KeyHint shortcut={KEYS.pin} />
        </span>
      </p>
    );
  }
  return (
    <p className="flex items-center gap-1.5 rounded-md border border-bad-line bg-bad-wash pl-2 text-bad">
      <Pin /> <span className="mr-auto truncate">First mistake: {oneLine(form.pin.quote ?? "")}</span>
      <Button look="icon" aria-label="Remove the pin" onClick={() => edit({ ...form, pin: null })}>
        <X />
      </Button>
    </p>
  );
}

/** An answer goes on to the next open question, and the last one submits the form. */
export function ReviewForm({ rubrics, instructions, form, session }: Props): ReactNode {
  const [active, setActive] = useState(() =>
    Math.max(
      0,
      rubrics.findIndex((rubric) => !isAnswered(form, rubric)),
    ),
  );
  const note = useRef<HTMLTextAreaElement>(null);
  useShortcut(KEYS.nextQuestion, () => setActive(Math.min(rubrics.length - 1, active + 1)), rubrics.length > 1);
  useShortcut(KEYS.previousQuestion, () => setActive(Math.max(0, active - 1)), rubrics.length > 1);
  useShortcut(KEYS.note, () => note.current?.focus());

  const withAnswer = ({ name, version }: Rubric, answer: Answer): Form => ({
    ...form,
    answers: { ...form.answers, [name]: { ...answer, rubric_version: version } },
  });
  function goOn(next: Form, from: number): void {
    const open =
      rubrics.find((rubric, index) => index > from && !isAnswered(next, rubric)) ?? unanswered(next, rubrics)[0];
    if (open) {
      session.edit(next);
      setActive(rubrics.indexOf(open));
    } else session.finish("answered", next);
  }
  function submit(): void {
    const rubric = rubrics[active];
    // Going on from a multiple choice with nothing ticked says that none applies.
    goOn(
      rubric?.type === "multiple_choice" && !isAnswered(form, rubric) ? withAnswer(rubric, { labels: [] }) : form,
      active,
    );
  }
  const oneKey = rubrics.every((rubric) => rubric.type !== "multiple_choice" && choicesOf(rubric).length > 0);
  const complete = unanswered(form, rubrics).length === 0;
  return (
    <>
      <div inert={!session.shown} className="min-h-0 flex-1 overflow-y-auto inert:opacity-50">
        {instructions && <p className="verbatim border-b px-4 py-3 text-soft">{instructions}</p>}
        {rubrics.map((rubric, index) => (
          <Question
            key={rubric.name}
            rubric={rubric}
            form={form}
            active={session.shown && index === active}
            onFocus={() => setActive(index)}
            onAnswer={(answer, whole) =>
              whole ? goOn(withAnswer(rubric, answer), index) : session.edit(withAnswer(rubric, answer))
            }
          />
        ))}
        <div className="space-y-1.5 px-4 py-3">
          <p className="text-xs text-muted">If something went wrong, say so before the last answer.</p>
          <Mistake form={form} edit={session.edit} />
          <FailureModePicker
            chosen={form.failure_modes}
            onChange={(failure_modes) => session.edit({ ...form, failure_modes })}
            shortcut={KEYS.tag}
          />
          <TextArea
            ref={note}
            aria-label="Note"
            placeholder="Note (C to write, Esc to leave)"
            value={form.note}
            onText={(text) => session.edit({ ...form, note: text })}
          />
        </div>
      </div>
      <div className="flex shrink-0 items-center gap-1 border-t p-2">
        <ShortcutButton shortcut={KEYS.skip} onPress={() => session.finish("skipped", form)}>
          Skip <KeyHint shortcut={KEYS.skip} />
        </ShortcutButton>
        {session.shown && (complete || !oneKey) && (
          <ShortcutButton look="outline" className="ml-auto" shortcut={KEYS.submit} onPress={submit}>
            {complete ? "Submit" : "Go on"} <KeyHint shortcut={KEYS.submit} />
          </ShortcutButton>
        )}
      </div>
    </>
  );
}
