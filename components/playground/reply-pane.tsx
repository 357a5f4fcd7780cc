"use client";

import clsx from "clsx";
import { CornerDownLeft, Play, Square } from "lucide-react";
import type { ReactNode } from "react";
import { formatCost, formatDuration, formatTokens } from "@/components/format/numbers";
import { Calls } from "@/components/prompts/calls";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Callout, Problem } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { PlainText, Prose } from "@/components/values/prose";
import type { ChatMessage, Completion } from "@/lib/models/chat";
import type { Reply } from "./use-replies";

const ENDINGS: Record<string, string> = {
  length: "The reply was cut off at the limit on tokens.",
  content_filter: "The provider's content filter stopped the reply.",
};

function Answer({ completion }: { completion: Completion }): ReactNode {
  const { text, thinking, tool_calls, finish_reason, usage, cost, duration_ms } = completion;
  const facts = [
    usage.input_tokens !== undefined && `${formatTokens(usage.input_tokens)} in`,
    usage.output_tokens !== undefined && `${formatTokens(usage.output_tokens)} out`,
    cost === null ? "cost unknown" : formatCost(cost),
    formatDuration(duration_ms),
  ];
  return (
    <>
      {thinking && (
        <Disclosure summary="Thinking">
          <PlainText text={thinking} />
        </Disclosure>
      )}
      {text ? (
        <Prose text={text} />
      ) : (
        tool_calls.length === 0 && <p className="text-muted italic">The reply is empty.</p>
      )}
      <Calls calls={tool_calls} />
      {ENDINGS[finish_reason] && <Callout tone="warn">{ENDINGS[finish_reason]}</Callout>}
      <p className="text-xs text-muted tabular-nums">{facts.filter(Boolean).join(" · ")}</p>
    </>
  );
}

type Props = {
  reply: Reply | undefined;
  stale: boolean;
  run: () => void;
  stop: () => void;
  goOn: (reply: ChatMessage) => void;
};

export function ReplyPane({ reply, stale, run, stop, goOn }: Props): ReactNode {
  const { waiting, completion, error } = reply ?? {};
  return (
    <section
      aria-label="Reply"
      aria-busy={waiting}
      className={clsx("flex min-h-0 shrink-0 flex-col border-t bg-sunken", reply && "lg:h-2/5")}
    >
      <div className="flex h-10 shrink-0 items-center gap-1 pr-2 pl-3">
        <h3 className="text-xs font-medium text-soft">Reply</h3>
        {stale && <Badge>Out of date</Badge>}
        <span className="flex-1" />
        {completion && !stale && (
          <Button
            look="quiet"
            title="Add this reply to the history"
            onClick={() => goOn({ role: "assistant", content: completion.text, tool_calls: completion.tool_calls })}
          >
            <CornerDownLeft /> Continue
          </Button>
        )}
        <Button onClick={waiting ? stop : run}>
          {waiting ? <Square /> : <Play />} {waiting ? "Stop" : "Run"}
        </Button>
      </div>
      <div
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long reply is scrolled by keyboard
        tabIndex={0}
        aria-live="polite"
        className="relative min-h-0 flex-1 space-y-2 overflow-y-auto px-3 pb-3 -outline-offset-2"
      >
        {!reply && <p className="text-muted">Tools are offered to the model, and never run.</p>}
        {waiting && <p className="text-muted motion-safe:animate-pulse">Waiting for the model…</p>}
        <Problem error={error} />
        {completion && <Answer completion={completion} />}
      </div>
    </section>
  );
}
