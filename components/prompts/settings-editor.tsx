"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import { NumberInput } from "@/components/ui/number-input";
import type { ModelSettings } from "@/lib/models/chat";

export const SETTING_WORDS: Record<keyof ModelSettings, string> = {
  temperature: "Temperature",
  top_p: "Top p",
  max_tokens: "Most tokens out",
  seed: "Seed",
  tool_choice: "Tool calls",
};

const NUMBERS = ["temperature", "top_p", "max_tokens", "seed"] as const;

const CHOICES = { "": "Default", auto: "If it chooses", required: "At least one", none: "None" };

type Props = { settings: ModelSettings; onChange: (settings: ModelSettings) => void };

export function SettingsEditor({ settings, onChange }: Props): ReactNode {
  return (
    <div className="grid grid-cols-[repeat(auto-fill,minmax(6.5rem,1fr))] gap-2">
      {NUMBERS.map((key) => (
        <Labelled key={key} name={SETTING_WORDS[key]}>
          <NumberInput
            placeholder="Default"
            value={settings[key]}
            onNumber={(value) => onChange({ ...settings, [key]: value })}
          />
        </Labelled>
      ))}
      <Labelled name={SETTING_WORDS.tool_choice}>
        <Select
          options={Object.entries(CHOICES)}
          value={settings.tool_choice ?? ""}
          onPick={(choice) =>
            onChange({ ...settings, tool_choice: (choice || undefined) as ModelSettings["tool_choice"] })
          }
        />
      </Labelled>
    </div>
  );
}
