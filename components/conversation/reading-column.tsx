"use client";

import { MessagesSquare } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { AnnotationsProvider, type Flag, type Pinning } from "@/components/annotate/annotations";
import { formatCount } from "@/components/format/numbers";
import { Transcript } from "@/components/transcript/transcript";
import { Boundary } from "@/components/ui/boundary";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { EmptyState } from "@/components/ui/states";
import type { Conversation } from "@/lib/conversations/schema";
import { Overview } from "./overview";
import type { LoadedConversation } from "./use-conversation";

type Props = {
  conversation: Conversation;
  loaded: LoadedConversation;
  seeking: boolean;
  linked: boolean;
  pinning?: Pinning | undefined;
  flag?: Flag | undefined;
};

export function ReadingColumn({ conversation, loaded, seeking, linked, pinning, flag }: Props): ReactNode {
  const { messages, hasMore, loading, error } = loaded;
  const scroller = useRef<HTMLElement>(null);
  const end = useRef<HTMLDivElement>(null);

  // So that the arrow and page keys scroll the conversation from the start.
  useEffect(() => scroller.current?.focus({ preventScroll: true }), []);

  // The next page comes when the reader nears the end, or at once while a link points past it.
  const loadMore = useEffectEvent(loaded.loadMore);
  const ready = hasMore && !loading && !error;
  useEffect(() => {
    if (!ready || !end.current) return;
    if (seeking) return loadMore();
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && loadMore(), {
      root: scroller.current,
      rootMargin: "800px",
    });
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [ready, seeking]);

  return (
    <section
      ref={scroller}
      aria-label="Transcript"
      tabIndex={-1}
      className="relative min-h-0 min-w-0 flex-1 overflow-x-hidden overflow-y-auto outline-none"
    >
      <div className="mx-auto max-w-3xl pt-4 pr-15 pb-24 pl-4 sm:pl-6">
        <AnnotationsProvider conversation={conversation} messages={messages} pinning={pinning} flag={flag}>
          <Boundary name="The overview">
            <Overview conversation={conversation} />
          </Boundary>
          {seeking && linked && !hasMore && (
            <div className="mb-4">
              <Callout tone="warn">The link points to a message or step that is not in this conversation.</Callout>
            </div>
          )}
          <Transcript messages={messages} />
        </AnnotationsProvider>
        {messages.length === 0 && (
          <EmptyState icon={MessagesSquare} title="No messages were recorded">
            The spans hold no prompts or replies. Turn on content capture in the instrumentation.
          </EmptyState>
        )}
        {hasMore && (
          <div ref={end} className="mt-6 flex items-center justify-center gap-3 text-muted tabular-nums">
            {formatCount(messages.length)} of {formatCount(conversation.message_count)} messages
            <Button className="text-ink" onClick={loaded.loadMore}>
              {loading ? "Loading…" : "Load more"}
            </Button>
          </div>
        )}
      </div>
    </section>
  );
}
