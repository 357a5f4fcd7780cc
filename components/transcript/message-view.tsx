"use client";

import clsx from "clsx";
import { Bot, FileClock, History, ScrollText, Tag, User } from "lucide-react";
import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Marks } from "@/components/annotate/marks";
import { requestRecord } from "@/components/api/client";
import { ONCE } from "@/components/api/use-record";
import { formatCost, formatTokens } from "@/components/format/numbers";
import { formatClock } from "@/components/format/time";
import { Time } from "@/components/ui/facts";
import { Attachments } from "@/components/values/attachments";
import { ClippedNote } from "@/components/values/clipped-note";
import { PlainText, Prose } from "@/components/values/prose";
import { ValueView } from "@/components/values/value-view";
import type { Message } from "@/lib/conversations/schema";
import { useAnchor } from "./anchor";
import { Fold } from "./fold";
import { LineControls } from "./line-controls";
import { replyStep, spendOf } from "./outline";
import { useReader } from "./reader";
import { Steps } from "./steps";

type Props = { message: Message };

function Spend({ message }: Props): ReactNode {
  const { tokens, cost, unpriced } = spendOf(message.steps);
  if (tokens === 0) return null;
  const price = unpriced === 0 ? formatCost(cost) : cost > 0 ? `at least ${formatCost(cost)}` : "cost unknown";
  return (
    <span className="ml-auto shrink-0 text-xs text-muted tabular-nums max-sm:hidden">{`${formatTokens(tokens)} tokens · ${price}`}</span>
  );
}

function Body({ message }: Props): ReactNode {
  const { role, content, steps, attachments } = message;
  if (role === "user") {
    return (
      <div className="w-fit max-w-full rounded-lg bg-hover px-3 py-1.5">
        {content ? <PlainText text={content} /> : <span className="text-muted italic">No text</span>}
        <Attachments attachments={attachments} />
      </div>
    );
  }
  const reply = replyStep(message);
  return (
    <>
      {steps.length > 0 && <Steps steps={steps} replyId={reply?.id} />}
      {content && !reply && <Prose text={content} />}
      {!content && steps.length === 0 && <p className="text-muted italic">No reply was recorded</p>}
      <Attachments attachments={attachments} />
    </>
  );
}

function Turn({ message }: Props): ReactNode {
  const user = message.role === "user";
  const Icon = user ? User : Bot;
  const agent = message.steps.find((step) => step.agent_name && !step.kind)?.agent_name;
  const started = user ? message.span?.started_at : undefined;
  const selected = useReader().selected === message.id;
  return (
    <div className="grid grid-cols-[1.5rem_minmax(0,1fr)] gap-x-2.5">
      <div className="row-span-2 flex flex-col items-center pt-0.5">
        <span
          className={clsx(
            "grid size-6 shrink-0 place-items-center rounded-full border",
            selected
              ? "border-accent bg-accent text-page"
              : user
                ? "text-muted"
                : "border-accent-mark bg-accent-wash text-accent",
          )}
        >
          <Icon />
        </span>
        {message.steps.length > 1 && <span className="mt-1.5 w-px flex-1 bg-line" />}
      </div>
      <div className="line flex h-7 items-center gap-2 text-sm">
        <h2 className="truncate font-medium">{user ? "User" : (agent ?? "Assistant")}</h2>
        {started && (
          <span className="text-xs text-muted">
            <Time iso={started} format={formatClock} />
          </span>
        )}
        <Spend message={message} />
        <LineControls id={message.id} noun="message" />
      </div>
      <div className="space-y-1.5 pt-0.5 text-base">
        <Body message={message} />
        {message.meta && Object.keys(message.meta).length > 0 && (
          <Fold foldKey={`${message.id}.meta`} icon={Tag} label="Metadata">
            <ValueView value={message.meta} />
          </Fold>
        )}
      </div>
    </div>
  );
}

function Content({ message }: Props): ReactNode {
  const { id, content } = message;
  const fold = { foldKey: id, owner: id, preview: content ?? "", startOpen: useReader().trail.has(id) };
  if (message.role === "system") {
    return (
      <div className="line -ml-1">
        <Fold {...fold} icon={ScrollText} label="System prompt">
          <PlainText text={content ?? ""} />
        </Fold>
        <LineControls id={id} noun="message" />
      </div>
    );
  }
  if (!message.superseded) return <Turn message={message} />;
  return (
    <div className="-ml-1">
      <Fold {...fold} icon={History} label={`Superseded ${message.role === "user" ? "message" : "reply"}`}>
        <Turn message={message} />
      </Fold>
    </div>
  );
}

export function MessageView({ message: sent }: Props): ReactNode {
  const anchor = useAnchor(sent.id);
  const url = useReader().messageUrl(sent.id);
  const [asked, setAsked] = useState(false);
  // The cut message is part of the key, so the whole one is fetched again when the message grows.
  const whole = useSWR<Message, Error>(
    asked && sent.clipped ? [url, sent] : null,
    () => requestRecord<Message>(url),
    ONCE,
  );
  const message = whole.data ?? sent;
  return (
    <article aria-label={`${message.role} message`}>
      <div {...anchor} className="scroll-my-16 space-y-1.5 outline-none">
        {message.context && (
          <div className="-ml-1">
            <Fold foldKey={`${message.id}.context`} icon={FileClock} label="Earlier context" preview={message.context}>
              <PlainText text={message.context} />
            </Fold>
          </div>
        )}
        <Content message={message} />
        <div className="space-y-1.5 pl-8.5 empty:hidden">
          <Marks id={message.id} />
        </div>
        {message.clipped && (
          <div className="pl-8.5">
            <ClippedNote
              loading={whole.isLoading}
              error={whole.error}
              onLoad={() => (asked ? whole.mutate() : setAsked(true))}
            />
          </div>
        )}
      </div>
    </article>
  );
}
