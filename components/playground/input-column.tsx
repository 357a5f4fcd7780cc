"use client";

import type { ReactNode } from "react";
import { Calls } from "@/components/prompts/calls";
import { MessagesEditor } from "@/components/prompts/messages-editor";
import { Callout } from "@/components/ui/callout";
import { Group } from "@/components/ui/controls";
import { Labelled } from "@/components/ui/form-dialog";
import { TextArea } from "@/components/ui/text-area";
import { Prose } from "@/components/values/prose";
import type { RecordedCall } from "@/lib/prompts/recorded/schema";
import { type Sheet, variablesOfSheet } from "./sheet";

type Props = { sheet: Sheet; recorded: RecordedCall | undefined; onChange: (sheet: Sheet) => void };

export function InputColumn({ sheet, recorded, onChange }: Props): ReactNode {
  const { values, history } = sheet;
  return (
    <section aria-label="Input" className="flex min-h-0 shrink-0 flex-col lg:w-80">
      <div className="relative min-h-0 flex-1 space-y-4 overflow-y-auto px-4 py-3">
        <h2 className="font-medium">
          Input <span className="font-normal text-muted">for every variant</span>
        </h2>
        {recorded?.notes.map((note) => (
          <Callout key={note} tone="warn">
            {note}
          </Callout>
        ))}
        {variablesOfSheet(sheet).map((name) => (
          <Labelled key={name} name={name}>
            <TextArea
              value={Object.hasOwn(values, name) ? values[name] : ""}
              onText={(text) => onChange({ ...sheet, values: { ...values, [name]: text } })}
            />
          </Labelled>
        ))}
        <Group name="History, after the prompt's messages">
          <MessagesEditor messages={history} onChange={(messages) => onChange({ ...sheet, history: messages })} />
        </Group>
      </div>
      {recorded?.reply && (
        <section aria-label="Recorded reply" className="flex min-h-0 shrink-0 flex-col border-t bg-sunken lg:max-h-2/5">
          <h3 className="shrink-0 truncate px-4 text-xs leading-10 font-medium text-soft">
            Recorded reply{recorded.model_name && ` of ${recorded.model_name}`}
          </h3>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long reply is scrolled by keyboard */}
          <div tabIndex={0} className="relative space-y-2 overflow-y-auto px-4 pb-3 -outline-offset-2">
            {recorded.reply.content && <Prose text={recorded.reply.content} />}
            <Calls calls={recorded.reply.tool_calls} />
          </div>
        </section>
      )}
    </section>
  );
}
