"use client";

import { ChevronDown, ChevronUp, CircleCheck, SearchX } from "lucide-react";
import { parseAsString, useQueryState, useQueryStates } from "nuqs";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { withQuery } from "@/components/api/client";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { useWhenChanged } from "@/components/api/use-when-changed";
import { ConversationPane, Preload } from "@/components/conversation/conversation-pane";
import { useTurnTo } from "@/components/conversation/use-reading";
import { formatCount } from "@/components/format/numbers";
import { outbox, useAfterSave, useOutbox } from "@/components/outbox/use-outbox";
import { WithReviewer } from "@/components/reviewer/name-form";
import { useRubrics } from "@/components/rubrics/use-rubrics";
import { type Content, hrefOfScore, scoreSave, targetOf } from "@/components/scores/saves";
import { nameInWords } from "@/components/scores/words";
import { ScreenHeader } from "@/components/shell/screen-header";
import { ShortcutButton } from "@/components/shortcuts/key-hint";
import { KEYS, type Shortcut } from "@/components/shortcuts/keys";
import { ButtonLink } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import type { Disagreement } from "@/lib/review/agreement/schema";
import { wholeLabel } from "@/lib/rubrics/answers";
import { SETTLED } from "@/lib/scores/names";
import { SettleForm } from "./settle-form";

type Props = { name: string; items: Disagreement[]; reviewer: string; back: string };

function Settling({ name, items, reviewer, back }: Props): ReactNode {
  const project = useProject();
  const rubrics = useRubrics();
  const [chosenId, choose] = useQueryState("item");
  // What was settled here shows at once, ahead of the server's list.
  const [mine, setMine] = useState(new Map<string, string>());
  useWhenChanged(useOutbox().discarded, () => setMine(new Map()));
  const settledAs = (one: Disagreement): string | undefined =>
    mine.get(one.id) ?? (one.settled ? wholeLabel(one.settled) : undefined);
  const open = items.filter((one) => settledAs(one) === undefined);
  const item = items.find(({ id }) => id === chosenId) ?? open[0];
  const [index, target] = [item ? items.indexOf(item) : items.length, item?.answers[0]];
  const turnTo = useTurnTo();
  // The address names the item, so that one which someone else settles meanwhile stays on screen.
  const arrive = useEffectEvent((id: string | undefined) => {
    choose(id ?? null);
    turnTo(target?.step_id ?? target?.message_id);
  });
  useEffect(() => arrive(item?.id), [item?.id]);
  const next = open.find((one) => items.indexOf(one) > index) ?? open.find((one) => one !== item);

  function settle(answer: Content): void {
    if (!item || !target) return;
    outbox().add(scoreSave({ project, reviewer }, targetOf(target), name, SETTLED, answer, item.settled?.version ?? 0));
    setMine(new Map(mine).set(item.id, wholeLabel({ label: answer.label ?? null, labels: answer.labels ?? [] })));
    choose(next?.id ?? null);
  }
  const note = (
    <span className="text-muted tabular-nums">{`${formatCount(items.length - open.length)} of ${formatCount(items.length)} settled`}</span>
  );
  const step = (by: number, shortcut: Shortcut, icon: ReactNode): ReactNode => (
    <ShortcutButton
      look="icon"
      aria-label={shortcut.label}
      shortcut={shortcut}
      disabled={!items[index + by]}
      onPress={() => choose(items[index + by]?.id ?? null)}
    >
      {icon}
    </ShortcutButton>
  );
  return (
    <>
      <ScreenHeader
        title={`Disagreements on ${nameInWords(name)}`}
        parent={{ label: "Agreement", href: back }}
        note={note}
      >
        {item && (
          <span className="px-2 text-xs text-muted tabular-nums">{`${index + 1} of ${formatCount(items.length)}`}</span>
        )}
        {step(-1, KEYS.previous, <ChevronUp />)}
        {step(1, KEYS.next, <ChevronDown />)}
      </ScreenHeader>
      {item && target ? (
        <div key={item.id} className="flex min-h-0 flex-1 max-lg:flex-col">
          {target.conversation_id ? (
            <ConversationPane id={target.conversation_id} />
          ) : (
            <EmptyState
              icon={SearchX}
              title="This is in no conversation"
              actions={<ButtonLink href={hrefOfScore(project, target)}>Look for it</ButtonLink>}
            />
          )}
          <Loaded what="rubrics" from={rubrics}>
            {(all) => (
              <SettleForm
                item={item}
                rubric={all.find((rubric) => rubric.name === name)}
                settled={settledAs(item)}
                onSettle={settle}
              />
            )}
          </Loaded>
        </div>
      ) : (
        <EmptyState
          icon={CircleCheck}
          title={items.length > 0 ? "Every disagreement is settled" : "No disagreements"}
          actions={<ButtonLink href={back}>See the agreement</ButtonLink>}
        >
          If they shared a cause, a line in the rubric's guidance may prevent the next ones.
        </EmptyState>
      )}
      {next?.answers[0]?.conversation_id && <Preload id={next.answers[0].conversation_id} />}
    </>
  );
}

export function SettleScreen(): ReactNode {
  const { api, href } = useProject();
  const [query] = useQueryStates({ name: parseAsString.withDefault("overall"), queue_id: parseAsString });
  const loaded = useList<Disagreement>(withQuery(`${api}/agreement/disagreements`, query));
  useAfterSave(() => loaded.mutate());
  return (
    <WithReviewer>
      {(reviewer) => (
        <Loaded what="disagreements" from={loaded}>
          {(items) => (
            <Settling
              name={query.name}
              items={items}
              reviewer={reviewer.name}
              back={withQuery(`${href}/review/agreement`, query)}
            />
          )}
        </Loaded>
      )}
    </WithReviewer>
  );
}
