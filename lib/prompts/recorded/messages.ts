import { uniqueIds } from "@/lib/exports/openai";
import { tryParseJson } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import type { Call, Result, Turn } from "@/lib/messages/turn";
import type { ChatMessage } from "@/lib/models/chat";

type Open = { id: string; call: Call };

const ORPHAN = "A tool's result whose call was not recorded is left out.";

function answered(open: Open[], { id, name }: Result): number {
  const byId = open.findIndex(({ call }) => id !== undefined && call.id === id);
  return byId >= 0 ? byId : open.findIndex(({ call }) => !(id && call.id) && (!name || call.name === name));
}

/**
 * A recorded history as one that can be sent. Providers want an id on every call and a result for it straight after,
 * and recordings may have neither. `notes` say what had to be changed.
 */
export function sendable(turns: Turn[]): { messages: ChatMessage[]; notes: string[] } {
  const messages: ChatMessage[] = [];
  const notes: string[] = [];
  const newId = uniqueIds();
  const open: Open[] = [];
  function answer({ id, call }: Open, text: string | undefined): void {
    if (text === undefined) notes.push(`A result of ${call.name} was not recorded, so it is empty.`);
    messages.push({ role: "tool", content: text ?? "", tool_call_id: id });
  }
  function close(): void {
    for (const left of open.splice(0)) answer(left, left.call.result?.text);
  }
  for (const turn of turns) {
    if (turn.role === "tool") {
      const at = answered(open, turn);
      if (at < 0) notes.push(ORPHAN);
      else answer(open.splice(at, 1)[0] as Open, turn.text);
      continue;
    }
    close();
    if (turn.role === "user" && turn.attachments?.length) notes.push("Images, audio and files are left out.");
    if (turn.role === "assistant") open.push(...turn.calls.map((call) => ({ id: newId(call.id), call })));
    const tool_calls = open.map(({ id, call }) => ({
      id,
      name: call.name,
      arguments: tryParseJson(call.arguments || "{}") ?? call.arguments,
    }));
    messages.push({ role: turn.role, content: turn.text, ...(open.length > 0 && { tool_calls }) });
  }
  close();
  return { messages, notes: distinct(notes) };
}

/** Some libraries record a history's results without the calls that they answer. */
export function lacksCalls(turns: Turn[]): boolean {
  return sendable(turns).notes.includes(ORPHAN);
}
