import type { ReactNode } from "react";
import { ModelPicker } from "@/components/models/model-picker";
import { Choices } from "@/components/rubrics/choices";
import { Group, Input, Select } from "@/components/ui/controls";
import { Disclosure } from "@/components/ui/disclosure";
import { Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import type { Draft } from "./draft";

const NEEDS = { nothing: "Every item", tool_call: "Those with a tool call", tool_result: "Those with a tool's result" };
const DIRECTIONS = { higher: "Higher values", lower: "Lower values" };

type Props = { draft: Draft; set: (patch: Partial<Draft>) => void; setText: (name: string, text: string) => void };

export function JudgeFields({ draft: { texts, choices }, set, setText }: Props): ReactNode {
  const text = (name: string) => ({ value: texts[name] ?? "", onText: (typed: string) => setText(name, typed) });
  const select = (name: string, options: Record<string, string>): ReactNode => (
    <Select options={Object.entries(options)} value={texts[name]} onPick={(picked) => setText(name, picked)} />
  );
  return (
    <>
      <Group name="Model">
        <ModelPicker value={texts.model ?? ""} onChange={(model) => setText("model", model)} />
      </Group>
      <Labelled
        name="Question"
        hint="The judge always gets the whole conversation and its tools. A variable such as {{expected.output}} adds more."
      >
        <TextArea required maxLength={20_000} {...text("template")} />
      </Labelled>
      <Choices draft={{ type: "choice", choices }} set={set} />
      <div className="grid gap-3 sm:grid-cols-3">
        <Labelled name="Better are">{select("direction", DIRECTIONS)}</Labelled>
        <Labelled name="Worst value that passes">
          <Input type="number" step="any" placeholder="None" {...text("threshold")} />
        </Labelled>
        <Labelled name="Judge">{select("needs", NEEDS)}</Labelled>
      </div>
      <Disclosure summary="More settings">
        <div className="grid gap-3 sm:grid-cols-2">
          <Labelled name="Temperature">
            <Input type="number" step="any" min={0} placeholder="The model's own" {...text("temperature")} />
          </Labelled>
          <Labelled name="Most characters of a conversation" hint="Past it, the longest values lose their middle">
            <Input required type="number" min={2000} {...text("max_characters")} />
          </Labelled>
        </div>
      </Disclosure>
    </>
  );
}
