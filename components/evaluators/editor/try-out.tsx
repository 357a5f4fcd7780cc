"use client";

import { Play } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useDeferredValue, useState } from "react";
import useSWR from "swr";
import { type Page, request, requestRecord, withQuery } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { hrefOfTarget } from "@/components/scores/saves";
import { ScoreBadge } from "@/components/scores/score-badge";
import { ScoreError } from "@/components/scores/score-error";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Input, Select } from "@/components/ui/controls";
import { Disclosure } from "@/components/ui/disclosure";
import { Labelled } from "@/components/ui/form-dialog";
import { oneLine } from "@/components/values/shapes";
import type { Summary } from "@/lib/conversations/schema";
import type { TryOut } from "@/lib/evaluators/try-out";

const FROM_EXAMPLE = /^(?:example\.(input|metadata)|(?:example\.)?(expected))\.(.+)$/;

function exampleOf(typed: Record<string, string>): object {
  const example: Record<string, Record<string, string>> = {};
  for (const [path, text] of Object.entries(typed)) {
    const [, own, expected = "", key = ""] = FROM_EXAMPLE.exec(path) ?? [];
    if (text) example[own ?? expected] = { ...example[own ?? expected], [key]: text };
  }
  return example;
}

function Result({ result, judge }: { result: TryOut; judge: boolean }): ReactNode {
  const { skipped, inputs, explanation, prompt } = result;
  return (
    <div role="status" aria-label="Result" className="space-y-2 rounded-md border bg-page p-3">
      {skipped ? (
        <p>No score. {skipped}.</p>
      ) : (
        <ScoreBadge score={{ ...result, name: "result", labels: [], source: judge ? "judge" : "code" }} nameless />
      )}
      {result.error && <ScoreError score={result} />}
      {explanation && <p className="verbatim">{explanation}</p>}
      {inputs.map(({ name, preview }) => (
        <p key={name} className="verbatim text-xs text-muted">
          <span className="font-mono">{name}</span>: {preview}
        </p>
      ))}
      {prompt && (
        <Disclosure summary="What the judge was asked">
          <p className="verbatim font-mono text-xs">{prompt}</p>
        </Disclosure>
      )}
    </div>
  );
}

type Props = { definition: () => object; paths: string[]; judge: boolean; level: string };

/** Runs the form as it stands on one item, and stores nothing. */
export function TryOutPanel({ definition, paths, judge, level }: Props): ReactNode {
  const project = useProject();
  const [search, setSearch] = useState("");
  const url = withQuery(`${project.api}/conversations`, { q: useDeferredValue(search), limit: 30 });
  const listed = useSWR<Page<Summary>, Error>(url, (key: string) => request<Page<Summary>>(key), {
    keepPreviousData: true,
  });
  const rows = listed.data?.data ?? [];
  const [picked, pick] = useState("");
  const id = (rows.find((row) => row.id === picked) ?? rows[0])?.id;
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [tried, setTried] = useState<{ on: string; result: TryOut }>();
  const result = tried?.on === `${id} ${level}` ? tried.result : undefined;
  const { busy, error, run } = useAction();
  const attempt = (item_id: string | undefined): Promise<boolean> =>
    run(async () => {
      setTried(undefined);
      const body = { definition: definition(), conversation_id: id, item_id, example: exampleOf(typed) };
      setTried({ on: `${id} ${level}`, result: await requestRecord(`${project.api}/evaluations/try`, "POST", body) });
    });
  return (
    <section
      aria-label="Try it"
      className="min-w-0 space-y-3 bg-sunken p-4 max-lg:border-t lg:overflow-y-auto lg:border-l"
    >
      <h2 className="font-medium">Try it on one item</h2>
      <Input
        type="search"
        aria-label="Search conversations"
        placeholder="Search conversations"
        className="w-full"
        value={search}
        onText={setSearch}
      />
      {id ? (
        <div className="flex items-center gap-2">
          <Select
            aria-label="Conversation"
            className="min-w-0 flex-1"
            options={rows.map((row) => [row.id, oneLine(row.opening ?? row.name ?? "No user message", 80)])}
            value={id}
            onPick={pick}
          />
          <Link href={hrefOfTarget(project, { conversation_id: id })} target="_blank" prefetch={false} className="link">
            Open
          </Link>
        </div>
      ) : (
        <p className="text-muted">{listed.data ? "There is no conversation to try it on." : "Loading…"}</p>
      )}
      {paths
        .filter((path) => FROM_EXAMPLE.test(path))
        .map((path) => (
          <Labelled key={path} name={`Suppose ${path} is`} hint="In an experiment it comes from the example">
            <Input value={typed[path] ?? ""} onText={(text) => setTyped({ ...typed, [path]: text })} />
          </Labelled>
        ))}
      <Button disabled={!id} aria-disabled={busy} onClick={() => busy || attempt(result?.item_id ?? undefined)}>
        <Play /> {busy ? "Trying…" : "Try it"}
      </Button>
      {result && result.items.length > 0 && (
        <Labelled name="Item">
          <Select
            options={result.items.map((item) => [item.id, oneLine(item.quote, 80)])}
            value={result.item_id ?? ""}
            onPick={attempt}
            className="w-full min-w-0"
          />
        </Labelled>
      )}
      <Problem error={error ?? listed.error} />
      {result && <Result result={result} judge={judge} />}
    </section>
  );
}
