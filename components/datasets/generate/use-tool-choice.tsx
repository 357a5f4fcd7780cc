"use client";

import { type ReactNode, useState } from "react";
import { useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { plural } from "@/components/format/numbers";
import { Problem } from "@/components/ui/callout";
import { Select, Tick, ticked } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import type { Tool } from "@/lib/conversations/schema";
import type { Prompt } from "@/lib/prompts/schema";

/** The tools that the questions are about, and the fields that choose them. */
export function useToolChoice(): { tools: Tool[]; fields: ReactNode } {
  const { api } = useProject();
  const prompts = useList<Prompt>(`${api}/prompts`);
  const recorded = useList<Tool>(`${api}/conversations/tools`);
  const [picked, pick] = useState<string>();
  const [left, setLeft] = useState<string[]>([]);
  const sources = [
    ...(prompts.data ?? []).map(({ name, tools }) => ({ words: `The prompt ${name}`, tools })),
    { words: "Recent conversations", tools: recorded.data ?? [] },
  ].filter(({ tools }) => tools.length > 0);
  const source = picked === undefined ? sources[0] : sources.find(({ words }) => words === picked);
  const options = sources.map(({ words, tools }): [string, string] => [
    words,
    `${words} (${plural(tools.length, "tool")})`,
  ]);
  const fields = (
    <div className="space-y-2">
      <Labelled name="Tools from">
        <Select options={[...options, ["", "No tools"]]} value={source?.words ?? ""} onPick={pick} />
      </Labelled>
      <Problem error={prompts.error ?? recorded.error} />
      <div className="grid gap-x-5 sm:grid-cols-3">
        {source?.tools.map(({ name }) => (
          <Tick key={name} checked={!left.includes(name)} onTick={(on) => setLeft(ticked(left, name, !on))}>
            {name}
          </Tick>
        ))}
      </div>
    </div>
  );
  return { tools: source?.tools.filter(({ name }) => !left.includes(name)) ?? [], fields };
}
