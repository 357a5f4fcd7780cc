"use client";

import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { useBounded } from "@/components/ui/bounded";
import { Button } from "@/components/ui/button";
import { TextArea } from "@/components/ui/text-area";
import type { ChatMessage } from "@/lib/models/chat";
import { Calls } from "./calls";

const ROLES = { system: "System", user: "User", assistant: "Assistant" };

function titleOf(messages: ChatMessage[], at: number): string {
  const { role, tool_call_id } = messages[at] as ChatMessage;
  if (role !== "tool") return ROLES[role];
  const calls = messages.slice(0, at).flatMap(({ tool_calls = [] }) => tool_calls);
  return `Result of ${calls.findLast(({ id }) => id === tool_call_id)?.name ?? "a tool"}`;
}

/** Providers refuse a result without its call, so a message's results go with it. */
function without(messages: ChatMessage[], at: number): ChatMessage[] {
  const next = messages.findIndex(({ role }, other) => other > at && role !== "tool");
  return messages.toSpliced(at, (next < 0 ? messages.length : next) - at);
}

type Props = { messages: ChatMessage[]; onChange: (messages: ChatMessage[]) => void; placeholder?: string };

export function MessagesEditor({ messages, onChange, placeholder }: Props): ReactNode {
  const { items, more } = useBounded(messages);
  const role = messages.at(-1)?.role === "user" ? "assistant" : "user";
  return (
    <div className="space-y-2">
      {items.map(([at, message]) => {
        const title = titleOf(messages, at);
        const set = (change: Partial<ChatMessage>): void => onChange(messages.with(at, { ...message, ...change }));
        return (
          <div key={at} className="space-y-1">
            <div className="flex h-6 items-center justify-between text-xs text-muted">
              {message.role === "tool" || message.tool_calls ? (
                <span className="truncate">{title}</span>
              ) : (
                <select
                  aria-label="Role"
                  className="h-6 rounded-sm bg-page field-sizing-content"
                  value={message.role}
                  onChange={({ target }) => set({ role: target.value as ChatMessage["role"] })}
                >
                  {Object.entries(ROLES).map(([value, words]) => (
                    <option key={value} value={value}>
                      {words}
                    </option>
                  ))}
                </select>
              )}
              {message.role !== "tool" && (
                <Button look="icon" aria-label="Remove the message" onClick={() => onChange(without(messages, at))}>
                  <X />
                </Button>
              )}
            </div>
            {(message.content || !message.tool_calls) && (
              <TextArea
                aria-label={message.role === "tool" ? title : `${title} message`}
                maxLength={undefined}
                placeholder={placeholder}
                value={message.content}
                onText={(content) => set({ content })}
              />
            )}
            <Calls calls={message.tool_calls} />
          </div>
        );
      })}
      {more}
      <Button look="quiet" className="-ml-2 font-normal" onClick={() => onChange([...messages, { role, content: "" }])}>
        <Plus /> Add a message
      </Button>
    </div>
  );
}
