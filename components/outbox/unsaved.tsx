"use client";

import { CircleX, TriangleAlert } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useEffect } from "react";
import { plural } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import type { Entry } from "./outbox";
import { outbox, useOutbox } from "./use-outbox";

function Refused({ entry }: { entry: Entry }): ReactNode {
  const conflict = entry.refusal?.current !== undefined;
  return (
    <div role="alert" className="popup space-y-2 p-3">
      <p className="flex items-center gap-2 font-medium">
        <CircleX className="text-bad" />
        <span className="truncate">
          Not saved:{" "}
          <Link href={entry.href} prefetch={false} className="link">
            {entry.title}
          </Link>
        </span>
      </p>
      <p className="text-soft">{entry.refusal?.message}.</p>
      {entry.text && (
        <p className="verbatim max-h-32 overflow-y-auto rounded-md bg-hover px-2.5 py-1.5">{entry.text}</p>
      )}
      <div className="flex justify-end gap-2">
        {entry.text && <CopyButton label="Copy what you wrote" text={() => entry.text} className="mr-auto" />}
        <Button onClick={() => outbox().discard(entry)}>{conflict ? "Keep the other" : "Discard"}</Button>
        <Button look="primary" onClick={() => outbox().insist(entry)}>
          {conflict ? "Save this over it" : "Try again"}
        </Button>
      </div>
    </div>
  );
}

/** Silent while saves go through. */
export function Unsaved(): ReactNode {
  const { entries, failure } = useOutbox();
  const waiting = entries.filter(({ refusal }) => !refusal);
  const failing = failure !== null && waiting.length > 0;
  useEffect(() => {
    if (!failing) return;
    const listening = new AbortController();
    window.addEventListener("beforeunload", (event) => event.preventDefault(), { signal: listening.signal });
    window.addEventListener("online", () => outbox().wake(0), { signal: listening.signal });
    return () => listening.abort();
  }, [failing]);
  return (
    <div className="absolute bottom-0 left-0 z-30 max-h-full w-md max-w-full space-y-2 overflow-y-auto p-3 empty:hidden">
      {entries.map((entry) => entry.refusal && <Refused key={entry.slot} entry={entry} />)}
      {failing && (
        <div role="alert" className="popup flex items-start gap-2 p-3">
          <TriangleAlert className="mt-0.75 text-warn" />
          <div className="min-w-0 flex-1">
            <p className="font-medium">
              {plural(new Set(waiting.map(({ slot }) => slot)).size, "change")} not saved yet
            </p>
            <p className="text-soft">{failure.replace(/\.?$/, ".")} This browser keeps your work and goes on trying.</p>
          </div>
          <Button onClick={() => outbox().wake(0)}>Try now</Button>
        </div>
      )}
    </div>
  );
}
