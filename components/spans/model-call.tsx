"use client";

import type { ReactNode } from "react";
import { plural } from "@/components/format/numbers";
import { useBounded } from "@/components/ui/bounded";
import { Disclosure } from "@/components/ui/disclosure";
import { Attachments } from "@/components/values/attachments";
import { PlainText } from "@/components/values/prose";
import { ToolList } from "@/components/values/tool-list";
import type { Turn } from "@/lib/messages/turn";
import type { SpanDetail } from "@/lib/spans/schema";

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section>
      <h3 className="mb-1.5 text-xs font-medium wrap-anywhere">{title}</h3>
      {children}
    </section>
  );
}

const CODE = "verbatim font-mono text-xs leading-5";

/** Nothing is rendered or parsed here: this is the text as the model read or wrote it. */
function TurnText({ turn }: { turn: Turn }): ReactNode {
  if (turn.role === "tool") {
    return (
      <>
        {turn.failed && <p className="text-xs text-bad">Failed</p>}
        {turn.text === undefined ? (
          <p className="text-muted italic">Not recorded</p>
        ) : (
          <p className={CODE}>{turn.text}</p>
        )}
      </>
    );
  }
  if (turn.role !== "assistant") {
    return (
      <>
        <PlainText text={turn.text} />
        {turn.role === "user" && <Attachments attachments={turn.attachments} />}
      </>
    );
  }
  return (
    <>
      {turn.thinking && (
        <Disclosure summary="Thinking">
          <PlainText text={turn.thinking} />
        </Disclosure>
      )}
      <PlainText text={turn.text} />
      {[...turn.calls.entries()].map(([position, call]) => (
        <p key={position} className={CODE}>
          <span className="font-semibold">{call.name}</span> {call.arguments}
          {call.result && `\n${call.result.failed ? "Failed" : "Result"}: ${call.result.text ?? "not recorded"}`}
        </p>
      ))}
    </>
  );
}

function Turns({ turns }: { turns: Turn[] }): ReactNode {
  const { items, more } = useBounded(turns);
  if (turns.length === 0) return <p className="text-muted">The span does not record this.</p>;
  return (
    <>
      <ol className="divide-y rounded-md border bg-sunken">
        {items.map(([position, turn]) => (
          <li key={position} className="flex gap-2 px-2.5 py-1.5">
            <span className="w-14 shrink-0 text-xs leading-5 text-muted">{turn.role}</span>
            <div className="min-w-0 flex-1">
              <TurnText turn={turn} />
            </div>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}

export function ModelCall({ call }: { call: NonNullable<SpanDetail["model_call"]> }): ReactNode {
  return (
    <>
      <Part title="What the model saw">
        <Turns turns={call.input} />
        {call.tools.length > 0 && (
          <div className="mt-1.5">
            <Disclosure summary={`${plural(call.tools.length, "tool")} offered`}>
              <ToolList tools={call.tools} />
            </Disclosure>
          </div>
        )}
      </Part>
      <Part title="What it answered">
        <Turns turns={call.output ? [call.output] : []} />
      </Part>
    </>
  );
}
