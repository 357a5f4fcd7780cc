"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useSyncExternalStore } from "react";
import { withQuery } from "@/components/api/client";
import { useProject } from "@/components/api/use-project";
import { useRecord } from "@/components/api/use-record";
import { promptPath } from "@/components/prompts/use-prompts";
import { ErrorState, Skeleton } from "@/components/ui/states";
import type { RecordedCall } from "@/lib/prompts/recorded/schema";
import type { Prompt } from "@/lib/prompts/schema";
import { Playground, PlaygroundHeader } from "./playground";
import { promptSheet, recordedSheet } from "./sheet";

const noChanges = (): (() => void) => () => {};

/** It starts from a prompt, a span, a step or nothing, as its address says. */
export function PlaygroundScreen(): ReactNode {
  const { api } = useProject();
  const search = useSearchParams();
  const name = search.get("prompt");
  const promptUrl = name && withQuery(api + promptPath(name), { version: search.get("version") });
  const ids = Object.fromEntries(
    ["trace", "span", "conversation", "step"].map((key) => [`${key}_id`, search.get(key)]),
  );
  const callUrl = !name && Object.values(ids).some(Boolean) ? withQuery(`${api}/recorded-call`, ids) : null;
  const prompt = useRecord<Prompt>(promptUrl || null);
  const call = useRecord<RecordedCall>(callUrl);
  // The server cannot draw edits that only the tab's storage has.
  const inBrowser = useSyncExternalStore(
    noChanges,
    () => true,
    () => false,
  );
  const source = promptUrl ? prompt : callUrl ? call : undefined;
  if (!inBrowser || (source && !source.data)) {
    return (
      <>
        <PlaygroundHeader />
        {source?.error ? (
          <ErrorState
            title={`The ${name ? "prompt" : "model call"} could not be loaded`}
            error={source.error}
            retry={source.mutate}
          />
        ) : (
          <Skeleton label="Loading the playground" />
        )}
      </>
    );
  }
  const key = `playground ${promptUrl || callUrl || api}`;
  return (
    <Playground
      key={key}
      storageKey={key}
      recorded={call.data}
      start={call.data ? recordedSheet(call.data) : promptSheet(prompt.data)}
    />
  );
}
