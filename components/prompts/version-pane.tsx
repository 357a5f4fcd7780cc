"use client";

import { parseAsInteger, parseAsString, useQueryStates } from "nuqs";
import type { ReactNode } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { Problem } from "@/components/ui/callout";
import { Select } from "@/components/ui/controls";
import { type Tab, TabSet } from "@/components/ui/tab-set";
import { TagPicker } from "@/components/ui/tag-picker";
import { distinct } from "@/lib/lists/group";
import type { Prompt } from "@/lib/prompts/schema";
import { PromptContent } from "./prompt-content";
import { PromptDiff } from "./prompt-diff";
import { promptPath } from "./use-prompts";

const PARAMS = { tab: parseAsString, against: parseAsInteger };

type Props = { prompt: Prompt; versions: Prompt[]; refresh: () => Promise<unknown> };

export function VersionPane({ prompt, versions, refresh }: Props): ReactNode {
  const url = `${useProject().api}${promptPath(prompt.name)}/tags`;
  const [{ tab, against }, set] = useQueryStates(PARAMS);
  const { error, run } = useAction();
  const { version, tags } = prompt;
  const others = versions.filter((other) => other !== prompt);
  const before = [against, version - 1, version + 1].flatMap((wanted) =>
    others.filter((other) => other.version === wanted),
  )[0];
  const offered = distinct(["production", "staging", ...others.flatMap((other) => other.tags)]).filter(
    (tag) => !tags.includes(tag),
  );

  async function retag(chosen: string[]): Promise<void> {
    for (const tag of distinct([...tags, ...chosen])) {
      const address = `${url}/${encodeURIComponent(tag)}`;
      if (!tags.includes(tag)) await request(address, "PUT", { version });
      if (!chosen.includes(tag)) await request(address, "DELETE");
    }
    await refresh();
  }

  const padded = (id: string, label: string, content: ReactNode): Tab => ({
    id,
    label,
    content: <div className="max-w-3xl space-y-4 p-4">{content}</div>,
  });
  const changes = before && (
    <>
      <div className="flex items-center gap-2 text-soft">
        From
        <Select
          aria-label="Compare with"
          options={others.map((other) => [String(other.version), `version ${other.version}`])}
          value={before.version}
          onPick={(picked) => set({ against: Number(picked) })}
        />
        to version {version}
      </div>
      <PromptDiff before={before} after={prompt} />
    </>
  );
  const tabs = [padded("content", "Content", <PromptContent prompt={prompt} />)];
  if (changes) tabs.push(padded("changes", "Changes", changes));
  return (
    <section aria-label={`Version ${version}`} className="flex min-h-0 min-w-0 flex-1 flex-col">
      <div className="space-y-2 px-4 pt-3 pb-1">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
          <h2 className="text-base font-medium">Version {version}</h2>
          <TagPicker
            noun="tag"
            chosen={tags}
            suggestions={offered.map((name) => ({ name }))}
            onChange={(chosen) => run(() => retag(chosen))}
          />
        </div>
        {prompt.note && <p className="verbatim text-muted">{prompt.note}</p>}
        <Problem error={error} />
      </div>
      <TabSet label="Version" tabs={tabs} value={tab} onChange={(id) => set({ tab: id })} />
    </section>
  );
}
