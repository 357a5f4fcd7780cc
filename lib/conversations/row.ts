import type { Columns } from "@/lib/db/bulk";
import type { Prisma } from "@/lib/db/client";
import { isJsonObject, type Json, type JsonObject, parseJson, stringifyJson } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { distinct } from "@/lib/lists/group";
import { clean, cleanName } from "@/lib/text/clean";
import { idFrom } from "@/lib/text/hash";
import type { Source, Step, Summary } from "./schema";
import { timesOf, trailOf } from "./trail";

/** Also the id of a session's conversation. */
export function sessionKey(project: string, sessionId: string): string {
  return idFrom(project, "session", sessionId);
}

/** Stored JSON is ours, and may nest a user's deepest value inside its own levels. */
export function parseStored<T>(text: string): T {
  return parseJson(text, Number.POSITIVE_INFINITY) as T;
}

/** As it is stored and searched. Python writes a whole float as `1.0`, and JavaScript as `1`. */
export function metaPair(pair: string): string {
  return clean(pair, 512).replace(/^([^=]+=-?\d+)\.0$/, "$1");
}

/** A log may keep a whole document in its metadata, and every pair is stored in the conversation's row. */
const MAX_NESTED_PAIRS = 100;

/** Plain values, alone or in a list. Those in an object go under their path, as `task.user_id`. */
function metaPairs(meta: JsonObject): string[] {
  const pairs: string[] = [];
  let room = MAX_NESTED_PAIRS;
  function add(key: string, value: Json, nested: boolean): void {
    if (isJsonObject(value)) {
      for (const [name, inner] of Object.entries(value)) if (room > 0) add(`${key}.${name}`, inner, true);
      return;
    }
    for (const item of Array.isArray(value) ? value : [value]) {
      if (isJsonObject(item) || Array.isArray(item) || (nested && room-- <= 0)) continue;
      pairs.push(metaPair(`${key}=${textOf(item) ?? "null"}`));
    }
  }
  for (const [key, value] of Object.entries(meta)) add(key, value, false);
  return pairs;
}

function promptOf(meta: JsonObject): string | null {
  const [name, version] = [textOf(meta["prompt.name"] ?? null), textOf(meta["prompt.version"] ?? null)];
  return cleanName([name, version?.replace(/^\d/, "v$&")].filter(Boolean).join(" ")) || null;
}

type Labels = Pick<Summary, "name" | "description" | "opening" | "session_id" | "user_id" | "tool_calls" | "meta">;
export type Saved = Summary & { project: { id: number; name: string }; readerVersion: number | null; calls: Step[] };

export const CONVERSATION_COLUMNS: Columns<Saved> = {
  id: ["text", (row) => row.id],
  project_id: ["int", (row) => row.project.id],
  source: ["text", (row) => row.source],
  session_key: ["text", (row) => (row.session_id === null ? null : sessionKey(row.project.name, row.session_id))],
  part: ["int", (row) => row.part],
  user_id: ["text", (row) => row.user_id && cleanName(row.user_id)],
  started_at: ["timestamptz", (row) => row.started_at],
  updated_at: ["timestamptz", (row) => row.updated_at],
  duration_ms: ["float8", (row) => row.duration_ms],
  input_tokens: ["bigint", (row) => row.input_tokens],
  output_tokens: ["bigint", (row) => row.output_tokens],
  cached_tokens: ["bigint", (row) => row.cached_tokens],
  known_cost: ["float8", (row) => row.known_cost],
  assembler_version: ["int", (row) => row.readerVersion],
  message_count: ["int", (row) => row.message_count],
  tool_call_count: ["int", (row) => row.tool_call_count],
  model_call_count: ["int", (row) => row.model_call_count],
  unpriced_call_count: ["int", (row) => row.unpriced_call_count],
  error_count: ["int", (row) => row.error_count],
  span_count: ["int", (row) => row.span_count],
  trace_count: ["int", (row) => row.trace_count],
  models: ["text[]", (row) => row.models.map(cleanName)],
  agent_names: ["text[]", (row) => row.agent_names.map(cleanName)],
  tool_names: ["text[]", (row) => distinct(row.calls.map((step) => cleanName(step.tool_call?.name ?? "")))],
  meta_pairs: ["text[]", (row) => metaPairs(row.meta)],
  prompt: ["text", (row) => promptOf(row.meta)],
  tool_trail: ["bytea", (row) => trailOf(row.calls)],
  tool_times: ["bytea", (row) => timesOf(row.calls)],
  labels: [
    "text",
    ({ name, description, opening, session_id, user_id, tool_calls, meta }) =>
      stringifyJson({ name, description, opening, session_id, user_id, tool_calls, meta } satisfies Labels),
  ],
};

export function summaryOf(row: Prisma.ConversationModel): Summary {
  const count = (tokens: bigint | null): number | null => (tokens === null ? null : Number(tokens));
  return {
    id: row.id,
    source: row.source as Source,
    ...parseStored<Labels>(row.labels),
    part: row.part,
    started_at: row.startedAt.toISOString(),
    updated_at: row.updatedAt.toISOString(),
    duration_ms: row.durationMs,
    models: row.models,
    agent_names: row.agentNames,
    message_count: row.messageCount,
    tool_call_count: row.toolCallCount,
    model_call_count: row.modelCallCount,
    error_count: row.errorCount,
    span_count: row.spanCount,
    trace_count: row.traceCount,
    input_tokens: count(row.inputTokens),
    output_tokens: count(row.outputTokens),
    cached_tokens: count(row.cachedTokens),
    cost: row.unpricedCallCount > 0 ? null : row.knownCost,
    known_cost: row.knownCost,
    unpriced_call_count: row.unpricedCallCount,
  };
}
