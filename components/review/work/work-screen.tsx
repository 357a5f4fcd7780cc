"use client";

import type { ReactNode } from "react";
import type { Pinning } from "@/components/annotate/annotations";
import { useProject } from "@/components/api/use-project";
import { polling, useRecord } from "@/components/api/use-record";
import { useWhenChanged } from "@/components/api/use-when-changed";
import { ConversationPane, Preload } from "@/components/conversation/conversation-pane";
import { useTurnTo } from "@/components/conversation/use-reading";
import { formatCount } from "@/components/format/numbers";
import { useOutbox } from "@/components/outbox/use-outbox";
import { WithReviewer } from "@/components/reviewer/name-form";
import { useRubrics } from "@/components/rubrics/use-rubrics";
import { ScreenHeader } from "@/components/shell/screen-header";
import { KeyHint, ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS } from "@/components/shortcuts/keys";
import { Loaded } from "@/components/ui/loaded";
import { ProgressBar } from "@/components/ui/progress-bar";
import { EMPTY_FORM } from "@/lib/review/form";
import type { Progress, Queue } from "@/lib/review/schema";
import type { Rubric } from "@/lib/rubrics/schema";
import { Finished } from "./finished";
import { ReviewForm } from "./review-form";
import { queueUrl } from "./saves";
import { useSession } from "./use-session";

type Props = { queue: Queue; rubrics: Rubric[]; reviewer: string };

function Strip({ progress: { answered, left } }: { progress: Progress }): ReactNode {
  return (
    <div className="ml-4 max-w-md min-w-40 flex-1">
      <ProgressBar done={answered} total={Math.max(1, answered + left)}>
        {formatCount(answered)} answered, {formatCount(left)} left
      </ProgressBar>
    </div>
  );
}

function Work({ queue, rubrics, reviewer }: Props): ReactNode {
  const project = useProject();
  const session = useSession({ project, reviewer }, queue.id);
  const [current, ...ahead] = session.held;
  const form = current?.form ?? EMPTY_FORM;
  const turnTo = useTurnTo();
  const id = current?.conversation_id;
  // The first item may be the one that a reload interrupted, and then the address still fits it.
  useWhenChanged(session.last, () => turnTo());
  const pinned = form.pin?.step_id ?? form.pin?.message_id ?? null;
  const pinning: Pinning = {
    pinned,
    toggle: (pin) => session.edit({ ...form, pin: (pin.step_id ?? pin.message_id) === pinned ? null : pin }),
  };
  const given = Object.values(session.last?.form?.answers ?? {}).flatMap(({ label }) => label ?? []);
  return (
    <>
      <ScreenHeader
        title={queue.name}
        parent={{ label: "Review", href: `${project.href}/review` }}
        note={session.progress && <Strip progress={session.progress} />}
      >
        <span role="status" className="max-w-48 truncate px-2 text-muted max-lg:sr-only">
          {session.last && (session.last.state === "skipped" ? "Skipped" : `Last: ${given.join(", ") || "answered"}`)}
        </span>
        <ShortcutButton shortcut={KEYS.undo} disabled={!session.last} onPress={session.undo}>
          Undo <KeyHint shortcut={KEYS.undo} />
        </ShortcutButton>
      </ScreenHeader>
      {id ? (
        <div key={id} data-conversation={id} className="flex min-h-0 flex-1 max-lg:flex-col">
          <ConversationPane id={id} pinning={pinning} />
          <aside aria-label="Your answers" className="side-form">
            <ReviewForm rubrics={rubrics} instructions={queue.instructions} form={form} session={session} />
          </aside>
        </div>
      ) : (
        <Finished reviewer={reviewer} queue={queue} session={session} />
      )}
      {ahead.map(({ conversation_id }) => (
        <Preload key={conversation_id} id={conversation_id} />
      ))}
    </>
  );
}

export function WorkScreen({ id }: { id: string }): ReactNode {
  const { data, error, mutate } = useRecord<Queue>(queueUrl(useProject(), id), polling(30_000));
  const rubrics = useRubrics();
  // Giving a save up for another tab's means that what is on screen is out of date.
  const { discarded } = useOutbox();
  useWhenChanged(data?.rubrics.join(), () => rubrics.mutate());
  return (
    <WithReviewer>
      {({ name }) => (
        <Loaded what="queue" from={{ data, error, mutate }}>
          {(loaded) => (
            <Loaded what="rubrics" from={rubrics}>
              {(all) => (
                <Work
                  key={`${name} ${discarded}`}
                  queue={loaded}
                  reviewer={name}
                  rubrics={loaded.rubrics.flatMap((asked) => all.filter((rubric) => rubric.name === asked))}
                />
              )}
            </Loaded>
          )}
        </Loaded>
      )}
    </WithReviewer>
  );
}
