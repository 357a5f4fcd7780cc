"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/use-action";
import { useProject } from "@/components/api/use-project";
import { ModelPicker } from "@/components/models/model-picker";
import { nameInWords } from "@/components/scores/words";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Group, Tick, ticked } from "@/components/ui/controls";
import { Disclosure } from "@/components/ui/disclosure";
import { listOf } from "@/lib/json/fields";
import { evaluatorPaths, useCatalogue, useEvaluators } from "./use-evaluators";
import { kindInWords } from "./words";

type AddProps = { taken: string[]; onAdded: (name: string) => Promise<void> };

/** The templates, and the checks that need no settings. */
function ReadyMade({ taken, onAdded }: AddProps): ReactNode {
  const project = useProject();
  const { data: catalogue, error: unloaded } = useCatalogue();
  const [model, setModel] = useState("");
  const { busy, error, run } = useAction();
  function offer(name: string, about: string, definition: object, ready = true): ReactNode {
    const add = (): Promise<void> =>
      request(evaluatorPaths(project, name).api, "PUT", definition).then(() => onAdded(name));
    return (
      !taken.includes(name) && (
        <Button
          key={name}
          title={about}
          aria-label={`Add ${nameInWords(name)}`}
          disabled={busy || !ready}
          onClick={() => run(add)}
        >
          <Plus /> {nameInWords(name)}
        </Button>
      )
    );
  }
  const checks = catalogue?.checks.filter(({ settings }) => listOf(settings.required).length === 0);
  return (
    <div className="space-y-3 pt-1">
      <ModelPicker label="Judge's model" value={model} onChange={setModel} />
      <Group name="Judges">
        <div className="flex flex-wrap gap-1.5">
          {catalogue?.templates.map(({ name, description }) =>
            offer(name, description, { from_template: name, model }, /.\/./.test(model)),
          )}
        </div>
      </Group>
      <Group name="Code checks">
        <div className="flex flex-wrap gap-1.5">{checks?.map(({ type, about }) => offer(type, about, { type }))}</div>
      </Group>
      <Problem error={error ?? unloaded} />
    </div>
  );
}

type Props = { chosen: string[]; onChange: (chosen: string[]) => void };

/** Evaluators by name. One that is added here is chosen too. */
export function EvaluatorPicker({ chosen, onChange }: Props): ReactNode {
  const { data, error, mutate } = useEvaluators();
  const offered = data?.filter(({ name, archived }) => !archived || chosen.includes(name));
  async function onAdded(name: string): Promise<void> {
    await mutate();
    onChange(ticked(chosen, name, true));
  }
  return (
    <Group name="Evaluators">
      <div className="grid gap-x-4 sm:grid-cols-2">
        {offered?.map((evaluator) => (
          <Tick
            key={evaluator.name}
            checked={chosen.includes(evaluator.name)}
            hint={kindInWords(evaluator)}
            onTick={(on) => onChange(ticked(chosen, evaluator.name, on))}
          >
            {nameInWords(evaluator.name)}
          </Tick>
        ))}
      </div>
      {!data && !error && <p className="text-muted">Loading…</p>}
      <Problem error={error} />
      {offered && (
        <Disclosure summary="Add from a template" startOpen={offered.length === 0}>
          <ReadyMade taken={offered.map(({ name }) => name)} onAdded={onAdded} />
        </Disclosure>
      )}
    </Group>
  );
}
