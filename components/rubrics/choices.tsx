import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Group, Input } from "@/components/ui/controls";
import { MAX_CHOICES } from "@/lib/rubrics/schema";
import type { ChoiceDraft, RubricDraft } from "./rubric-draft";

type Props = { draft: Pick<RubricDraft, "choices" | "type">; set: (patch: { choices: ChoiceDraft[] }) => void };

export function Choices({ draft: { choices, type }, set }: Props): ReactNode {
  const change = (id: number, patch: Partial<ChoiceDraft>): void =>
    set({ choices: choices.map((choice) => (choice.id === id ? { ...choice, ...patch } : choice)) });
  const add = (): void =>
    set({ choices: [...choices, { id: Math.max(0, ...choices.map(({ id }) => id)) + 1, label: "", value: "" }] });
  return (
    <Group name={type === "choice" ? "Choices, and values if they should be averaged" : "Choices"}>
      {choices.map(({ id, label, value }, index) => (
        <div key={id} className="mb-1.5 flex gap-1.5">
          <Input
            aria-label={`Choice ${index + 1}`}
            className="flex-1"
            maxLength={256}
            value={label}
            onText={(text) => change(id, { label: text })}
          />
          {type === "choice" && (
            <Input
              aria-label={`Value of choice ${index + 1}`}
              type="number"
              step="any"
              placeholder="No value"
              className="w-28"
              value={value}
              onText={(text) => change(id, { value: text })}
            />
          )}
          <Button
            look="icon"
            aria-label={`Remove choice ${index + 1}`}
            disabled={choices.length <= 2}
            onClick={() => set({ choices: choices.filter((choice) => choice.id !== id) })}
          >
            <X />
          </Button>
        </div>
      ))}
      <Button look="quiet" className="-ml-2 font-normal" disabled={choices.length >= MAX_CHOICES} onClick={add}>
        <Plus /> Add a choice
      </Button>
    </Group>
  );
}
