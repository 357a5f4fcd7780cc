import { allSteps, type Content } from "@/lib/conversations/content";
import { conversationSchema, type Message, SOURCES } from "@/lib/conversations/schema";
import { type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { countOf, listOf, objectOf, stringOf } from "@/lib/json/fields";
import { readResponse, readSystem } from "@/lib/messages/payloads";
import { isMessage, readTurns } from "@/lib/messages/read";
import { readTools } from "@/lib/messages/tools";
import { costOf } from "@/lib/models/prices";
import { cut } from "@/lib/text/clean";
import { BadRecord, badField, metaOf, without } from "../fields";
import { agentWith, readAgents } from "../transcript/agents";
import { readFacts } from "../transcript/facts";
import { looksLikeMessage, readExported, readTranscript } from "../transcript/messages";

/** A conversation as a record gives it. Its messages and steps have their ids only where the file had them. */
export type Draft = Omit<Content, "started_at"> & {
  started_at: string | undefined;
  /** Its id where it came from, if Toolmark exported it. */
  exportedAs: string | undefined;
};

const LISTS = ["messages", "traj", "trajectory", "conversation", "conversations", "history", "turns", "contents"];
const ENVELOPES = ["request", "body", "params", "input"];
/** Where a record keeps the reply when it holds that apart from what was asked. */
const REPLIES = ["output", "completion", "preferred_output", "chosen"];
const REQUESTS = ["input", "prompt"];

/** A list may come as JSON text, from a table that had it in one cell. */
function listIn(value: Json | undefined): Json[] | undefined {
  const list = typeof value === "string" && /^\s*\[/.test(value) ? tryParseJson(value) : value;
  return Array.isArray(list) ? list : undefined;
}

/** The key of the record's messages: one of the usual names, else any whose list holds messages. */
export function messagesKey(record: JsonObject): string | undefined {
  if (listIn(record.messages)) return "messages";
  const holding = [...LISTS, ...REQUESTS, ...Object.keys(record)].find((key) =>
    listIn(record[key])?.some(looksLikeMessage),
  );
  return holding ?? LISTS.find((key) => listIn(record[key]));
}

/** A logged API call has its messages and tools one level down. */
export function opened(record: JsonObject): JsonObject {
  const own = messagesKey(record);
  const key =
    own && ![...REPLIES, "non_preferred_output"].includes(own)
      ? undefined
      : ENVELOPES.find((name) => messagesKey(objectOf(record[name])));
  return key ? { ...without(record, [key]), ...objectOf(record[key]) } : record;
}

function isExport(record: JsonObject): boolean {
  const marked = typeof record.id === "string" && record.message_count !== undefined && record.part !== undefined;
  return marked && SOURCES.some((source) => source === record.source);
}

/** Reads one record of the conversation format or of a chat log. Throws a `BadRecord`. */
export function readDraft(given: JsonObject, notes: Set<string>): Draft {
  const record = opened(given);
  const key = messagesKey(record);
  if (key === undefined) throw noMessages(record);
  const items = listIn(record[key]) ?? [];
  const exported = isExport(record);
  const { facts, read } = readFacts(record, notes);

  const systemKey = ["system", "system_prompt", "instructions", "systemInstruction"].find((name) => record[name]);
  const toolsKey = ["tools", "functions"].find((name) => readTools(listIn(record[name])).length > 0);
  const agents = readAgents(listOf(record.agents));
  if (!Array.isArray(record.agents ?? [])) throw badField(["agents"], "Expected a list");
  const offered = agents.length === 0 && toolsKey ? agentWith(readTools(listIn(record[toolsKey]))) : [];
  read.push(key, "agents", ...(systemKey ? [systemKey] : []), ...(toolsKey && offered.length > 0 ? [toolsKey] : []));

  const system = readSystem(systemKey && record[systemKey]);
  const messages = exported
    ? readExported(items, [key])
    : readTranscript(system, [...items, ...loggedReply(record, key)], [key], stringOf(record.model));
  if (!exported) price(messages, facts.started_at);
  if (!exported && messages.some(({ attachments }) => attachments?.some(({ bytes }) => bytes !== undefined))) {
    notes.add("Of images and files that a message holds inline, only the type and size were kept");
  }
  return {
    source: "import",
    name: facts.name ?? null,
    description: facts.description ?? null,
    session_id: facts.session_id ?? null,
    part: (exported ? countOf(record.part) : undefined) ?? 0,
    user_id: facts.user_id ?? null,
    started_at: facts.started_at,
    duration_ms: facts.duration_ms ?? null,
    span_count: 0,
    trace_count: 0,
    meta: metaOf(record, exported ? [...read, ...COUNTED] : read) ?? {},
    agents: [...agents, ...offered],
    notices: facts.notices ?? [],
    messages,
    exportedAs: exported ? stringOf(record.id) : undefined,
  };
}

/** What an export says that is counted again from its messages. */
const COUNTED = Object.keys(conversationSchema.shape);

function noMessages(record: JsonObject): BadRecord {
  if (record.messages !== undefined) return badField(["messages"], "Expected a list");
  const fields = cut(Object.keys(record).join(", "), 200) || "none";
  return new BadRecord(`It has no list of messages, such as \`messages\`, and is not OTLP. Its fields: ${fields}`);
}

/** Messages that answer those under `asked`. A list that repeats the user's words, or the last reply, is no answer. */
function listedReply(record: JsonObject, asked: string): Json[] {
  const roles = (key: string): string[] => readTurns(listIn(record[key]) ?? []).map(({ role }) => role);
  const answers = (key: string): boolean =>
    key !== asked && listIn(record[key])?.some(isMessage) === true && !roles(key).includes("user");
  const key = REPLIES.find(answers);
  return key && roles(asked).at(-1) !== "assistant" ? (listIn(record[key]) ?? []) : [];
}

/** The answer to a logged request, as more messages. */
function loggedReply(record: JsonObject, asked: string): Json[] {
  const { reply, usage, model } = readResponse(record.choices ? record : record.response) ?? {};
  if (!reply) return listedReply(record, asked);
  const { text, thinking, calls } = reply;
  const tool_calls = calls.map(({ id, name, arguments: given }) => ({ id: id ?? null, name, arguments: given }));
  const counted = objectOf(objectOf(record.choices ? record : record.response).usage);
  const origin = { ...(usage && { usage: counted }), ...(model && { model }) };
  return [{ role: "assistant", content: text, reasoning: thinking ?? null, tool_calls, ...origin }];
}

/** A file's own cost stands. Without one, a call is priced as a traced call would be. */
function price(messages: Message[], startedAt: string | undefined): void {
  const at = new Date(startedAt ?? new Date().toISOString().slice(0, 10));
  for (const step of messages.flatMap((message) => allSteps(message.steps))) {
    if (step.usage?.input_tokens !== undefined) step.cost ??= costOf({ model: step.model_name, usage: step.usage, at });
  }
}
