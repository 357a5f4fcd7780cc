"use client";

import type { ReactNode } from "react";
import type { Flag, Pinning } from "@/components/annotate/annotations";
import { useProject } from "@/components/api/use-project";
import { useScores } from "@/components/scores/use-scores";
import { KEYS } from "@/components/shortcuts/keys";
import { useShortcut } from "@/components/shortcuts/registry";
import { SpanPanel } from "@/components/spans/span-panel";
import { ReaderContext } from "@/components/transcript/reader";
import { ErrorState, Skeleton } from "@/components/ui/states";
import { ReadingColumn } from "./reading-column";
import { useConversation } from "./use-conversation";
import { useReading } from "./use-reading";

/** A transcript beside a form. Give it a `key`, since it keeps what was open in it. */
export function ConversationPane({
  id,
  pinning,
  flag,
}: {
  id: string;
  pinning?: Pinning;
  flag?: Flag | undefined;
}): ReactNode {
  const url = `${useProject().api}/conversations/${id}`;
  const loaded = useConversation(url);
  const reading = useReading(loaded.messages, url);
  useShortcut(KEYS.expand, reading.toggleExpanded);
  const { conversation, error } = loaded;
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col">
      {conversation && (
        <ReaderContext value={reading.reader}>
          <ReadingColumn
            conversation={conversation}
            loaded={loaded}
            seeking={reading.seeking}
            linked={false}
            pinning={pinning}
            flag={flag}
          />
        </ReaderContext>
      )}
      {!conversation && error && (
        <ErrorState title="The conversation could not be loaded" error={error} retry={loaded.retry} />
      )}
      {!conversation && !error && <Skeleton label="Loading the conversation" />}
      {reading.openSpan && (
        <SpanPanel spanKey={reading.openSpan} onClose={reading.closeSpan} linkToTrace className="h-1/2 border-t" />
      )}
    </div>
  );
}

/** Fetches what a pane will need, so that turning to it shows it at once. */
export function Preload({ id }: { id: string }): ReactNode {
  useConversation(`${useProject().api}/conversations/${id}`, false);
  useScores({ conversation_id: id }, false);
  return null;
}
