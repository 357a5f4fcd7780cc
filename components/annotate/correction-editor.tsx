"use client";

import { PenLine } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useAction } from "@/components/api/use-action";
import { Button } from "@/components/ui/button";
import { Problem } from "@/components/ui/callout";
import { Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import type { Tool } from "@/lib/conversations/schema";
import type { Correction } from "@/lib/scores/schema";
import { CallEditor } from "./call-editor";

/** `load` gives the reply or call with nothing cut, so that a correction never starts from part of it. */
export type Correctable = { call: boolean; tools: Tool[]; load: () => Promise<Correction> };

type Props = { subject: Correctable; correction: Correction | null; onChange: (correction: Correction | null) => void };

export function CorrectionEditor({ subject, correction, onChange }: Props): ReactNode {
  const action = useAction();
  const [original, setOriginal] = useState(correction);
  if (!correction) {
    async function begin(): Promise<void> {
      const loaded = await subject.load();
      setOriginal(loaded);
      onChange(loaded);
    }
    return (
      <div>
        <Button look="quiet" className="-ml-2 font-normal" onClick={() => action.run(begin)}>
          <PenLine /> Correct this {subject.call ? "call" : "reply"}
        </Button>
        <Problem error={action.error} />
      </div>
    );
  }
  return (
    <div className="space-y-1 py-1">
      {"content" in correction ? (
        <Labelled name="What it should have said">
          <TextArea value={correction.content} onText={(content) => onChange({ content })} />
        </Labelled>
      ) : (
        <CallEditor
          call={correction.tool_call}
          original={original && "tool_call" in original ? original.tool_call : correction.tool_call}
          tools={subject.tools}
          onChange={(tool_call) => onChange({ tool_call })}
        />
      )}
      <button type="button" className="link text-xs" onClick={() => onChange(null)}>
        Remove the correction
      </button>
    </div>
  );
}
