"use client";

import { Command } from "cmdk";
import { ChevronsUpDown } from "lucide-react";
import { type ReactNode, useState } from "react";
import { usePrompts, useVersions } from "@/components/prompts/use-prompts";
import { buttonClass } from "@/components/ui/button";
import { Picker } from "@/components/ui/picker";
import { PopoverButton } from "@/components/ui/popover-button";
import type { Prompt } from "@/lib/prompts/schema";

type Props = { from: Prompt | undefined; onPick: (prompt: Prompt) => void };

/** Every version of the variant's own prompt, and the newest of each other one. */
export function VersionPicker({ from, onPick }: Props): ReactNode {
  const [text, setText] = useState<string | null>(null);
  const { data: prompts = [], error } = usePrompts();
  const own = useVersions(text === null ? undefined : from?.name).data ?? [];
  const face = (
    <>
      <span className="sr-only">Prompt: </span>
      <span className="truncate">{from ? `${from.name} v${from.version}` : "Not saved"}</span>
      <ChevronsUpDown className="text-muted" />
    </>
  );
  return (
    <PopoverButton
      label="Load a prompt"
      face={face}
      className={buttonClass("quiet", "relative min-w-0 shrink!")}
      open={text !== null}
      onOpen={(open) => setText(open ? "" : null)}
    >
      <Picker
        label="Replace with a saved prompt"
        text={text ?? ""}
        onText={setText}
        empty={error?.message ?? "No saved prompt matches"}
      >
        {[...own, ...prompts.filter(({ name }) => name !== from?.name)].map((prompt) => (
          <Command.Item
            key={`${prompt.name} v${prompt.version}`}
            value={`${prompt.name} v${prompt.version}`}
            keywords={prompt.tags}
            className="option"
            onSelect={() => {
              onPick(prompt);
              setText(null);
            }}
          >
            <span className="truncate">
              {prompt.name} v{prompt.version}
            </span>
            <span className="ml-auto truncate text-xs text-soft">{prompt.tags.join(", ")}</span>
          </Command.Item>
        ))}
      </Picker>
    </PopoverButton>
  );
}
