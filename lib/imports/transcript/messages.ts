import { z } from "zod";
import { attachmentSchema, type Message } from "@/lib/conversations/schema";
import { type Json, type JsonObject, stringifyJson } from "@/lib/json/exact";
import { objectOf, stringOf, textOf } from "@/lib/json/fields";
import { isMessage, readMessage, roleOf, unwrapMessage } from "@/lib/messages/read";
import type { Turn } from "@/lib/messages/turn";
import { readUsage } from "@/lib/messages/usage";
import { cut } from "@/lib/text/clean";
import { anyList, anyText, badField, inOrder, metaOf, type Path, readFields, without } from "../fields";
import { type Marks, Transcript } from "./builder";
import { readSteps, spanRef } from "./steps";

/** A chat log may use these names for things of its own, which then stay in `meta`. */
const markFields = z.object({
  id: anyText.optional(),
  attachments: z.array(attachmentSchema.strict()).optional().catch(undefined),
  context: z.string().optional().catch(undefined),
  superseded: z.boolean().optional().catch(undefined),
  span: spanRef.optional().catch(undefined),
});

const bodyFields = z.object({ steps: anyList, tool_calls: anyList }).partial();

const OWN_KEYS = ["role", "sequence_number", "content", "steps"];

/** The fields that `lib/messages` reads, by role. */
const SPOKEN = ["parts", "type"];
const READ_KEYS: Record<Turn["role"], string[]> = {
  system: SPOKEN,
  user: SPOKEN,
  assistant: [...SPOKEN, "tool_calls", "toolCalls", "function_call", "refusal", "reasoning", "reasoning_content"],
  tool: [...SPOKEN, "id", "name", "tool_call_id", "toolCallId", "tool_use_id", "call_id", "output", "is_error"],
};

export function looksLikeMessage(value: Json | undefined): boolean {
  return isMessage(value) || (objectOf(value).from !== undefined && objectOf(value).value !== undefined);
}

/** ShareGPT says `from` and `value`. */
function inChatShape(given: JsonObject): JsonObject {
  const { from, value } = given;
  if (given.role !== undefined || from === undefined || value === undefined) return unwrapMessage(given);
  return { ...without(given, ["from", "value"]), role: from, content: value };
}

function checkedRole(message: JsonObject, path: Path): Turn["role"] {
  const role = roleOf(typeof message.role === "string" ? message.role.trim() : undefined);
  if (role) return role;
  const found = message.role === undefined ? "it is missing" : `found ${cut(stringifyJson(message.role), 60)}`;
  throw badField([...path, "role"], `Expected system, user, assistant or tool, but ${found}`);
}

function marksOf(message: JsonObject, path: Path, read: string[]): Marks {
  const marks = Object.entries(readFields(markFields, message, path)).filter(([, value]) => value !== undefined);
  const absent = Object.keys(markFields.shape).filter((key) => message[key] === null);
  const meta = metaOf(message, [...OWN_KEYS, ...read, ...absent, ...marks.map(([key]) => key)]);
  return { ...Object.fromEntries(marks), meta };
}

/** Toolmark's own export, in which every message is whole already. */
export function readExported(items: Json[], path: Path): Message[] {
  return inOrder(items, "sequence_number", path).map(([message, place]) => {
    const role = checkedRole(message, place);
    if (role === "tool") throw badField([...place, "role"], "An export has each result on the step of its call");
    const steps = readSteps(readFields(bodyFields, message, place).steps ?? [], [...place, "steps"], true);
    const content = textOf(message.content) ?? null;
    return { id: "", role, sequence_number: 0, content, steps, ...marksOf(message, place, []) };
  });
}

/** Adds messages of the conversation format, of any provider, or a mixture. */
function readMessages(transcript: Transcript, items: Json[], path: Path, model: string | undefined): void {
  for (const [given, place] of inOrder(items, "sequence_number", path)) {
    const message = inChatShape(given);
    // An item of the Responses API, such as a call, has a type and no role.
    if (message.role === undefined && (isMessage(message) || /_call$/.test(textOf(message.type) ?? ""))) {
      addTurns(transcript, readMessage(message, "user"), {}, model);
      continue;
    }
    const role = checkedRole(message, place);
    const { steps = [] } = readFields(bodyFields, message, place);
    const marks = marksOf(message, place, READ_KEYS[role]);
    const turns = readMessage({ ...message, role }, role);
    if (steps.length === 0) {
      addTurns(transcript, turns, marks, model);
      continue;
    }
    const own = readSteps(steps, [...place, "steps"], false);
    const [turn] = turns;
    if (role === "tool") {
      transcript.act(own, null, { meta: marks.meta });
      if (!own.some((step) => (step.tool_result ?? step.tool_error) !== undefined))
        addTurns(transcript, turns, {}, model);
    } else if (role === "assistant") transcript.act(own, turn?.text || null, marks);
    else transcript.say(role, turn?.text ?? null, { ...marks, steps: own });
  }
}

function addTurns(transcript: Transcript, turns: Turn[], marks: Marks, model: string | undefined): void {
  for (const turn of turns) {
    if (turn.role === "tool") transcript.result(turn, turn === turns.at(-1) ? marks.meta : undefined);
    else if (turn.role === "assistant") {
      const given = marks.meta ?? {};
      const usage = readUsage(given.usage ?? given.usage_metadata);
      const model_name = stringOf(given.model) ?? model;
      // A message may gather many replies, so what describes one of them goes on its step.
      const own = turn.calls.length > 0;
      transcript.reply(
        turn,
        { model_name, usage, meta: own ? marks.meta : undefined },
        own ? { ...marks, meta: undefined } : marks,
      );
    } else {
      const attachments = turn.role === "user" ? turn.attachments : undefined;
      transcript.say(turn.role, turn.text, { attachments, ...marks });
    }
  }
}

export function readTranscript(system: Turn[], items: Json[], path: Path, model: string | undefined): Message[] {
  const transcript = new Transcript();
  addTurns(transcript, system, {}, model);
  readMessages(transcript, items, path, model);
  return transcript.messages;
}
