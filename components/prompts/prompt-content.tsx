"use client";

import type { ReactNode } from "react";
import { useProject } from "@/components/api/use-project";
import { plural } from "@/components/format/numbers";
import { Part } from "@/components/spans/model-call";
import { CopyButton } from "@/components/ui/copy-button";
import { Fact, Facts } from "@/components/ui/facts";
import { ToolList } from "@/components/values/tool-list";
import type { ModelSettings } from "@/lib/models/chat";
import type { Prompt } from "@/lib/prompts/schema";
import { Calls } from "./calls";
import { SETTING_WORDS } from "./settings-editor";
import { promptPath } from "./use-prompts";

export function PromptContent({ prompt }: { prompt: Prompt }): ReactNode {
  const { name, version, messages, variables, tools, settings, tags } = prompt;
  const which = tags[0] ? `tag=${encodeURIComponent(tags[0])}` : `version=${version}`;
  const command = `curl "${location.origin}${useProject().api}${promptPath(name)}?${which}"`;
  return (
    <>
      <ol aria-label="Messages" className="divide-y rounded-md border">
        {[...messages.entries()].map(([at, { role, content, tool_calls }]) => (
          <li key={at} className="flex gap-2 px-3 py-2">
            <span className="w-16 shrink-0 text-xs leading-5 text-muted capitalize">{role}</span>
            <div className="min-w-0 flex-1 space-y-1">
              <p className="verbatim">{content}</p>
              <Calls calls={tool_calls} />
            </div>
          </li>
        ))}
      </ol>
      <Facts>
        <Fact name="Variables">{variables.join(", ") || "None"}</Fact>
        {Object.entries(settings).map(([key, value]) => (
          <Fact key={key} name={SETTING_WORDS[key as keyof ModelSettings]}>
            {value}
          </Fact>
        ))}
      </Facts>
      {tools.length > 0 && (
        <Part title={plural(tools.length, "tool")}>
          <ToolList tools={tools} />
        </Part>
      )}
      <Part title="Fetch it from your program">
        <div className="flex items-center gap-2 rounded-md border bg-sunken py-1 pr-1 pl-3">
          <code className="verbatim flex-1 font-mono text-xs">{command}</code>
          <CopyButton label="Copy the command" text={() => command} />
        </div>
      </Part>
    </>
  );
}
