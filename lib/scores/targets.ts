import { ApiError } from "@/lib/api/errors";
import { currentIds } from "@/lib/conversations/queries/current";
import { messagesOf } from "@/lib/conversations/queries/messages";
import { sessionKey } from "@/lib/conversations/row";
import type { Db } from "@/lib/db/client";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { clean } from "@/lib/text/clean";
import { type Anchored, anchorsOf } from "./anchor";
import { quoteOf } from "./places";
import type { Stored } from "./row";
import type { ScoreInput } from "./schema";

type Ids = "conversation_id" | "message_id" | "step_id" | "session_id" | "trace_id" | "span_id" | "quote";
export type Named = Pick<ScoreInput, Ids>;
export type Target = Pick<Stored, Ids | "target" | "awaits" | "anchor" | "detached">;

const NOWHERE: Target = {
  target: "conversation",
  conversation_id: null,
  message_id: null,
  step_id: null,
  session_id: null,
  trace_id: null,
  span_id: null,
  quote: null,
  awaits: null,
  anchor: null,
  detached: false,
};

export function at(place: Anchored): Pick<Target, "message_id" | "step_id" | "quote" | "anchor" | "detached"> {
  const { message, step, anchor } = place;
  return { message_id: message.id, step_id: step?.id ?? null, quote: quoteOf(place), anchor, detached: false };
}

type Pairs = Promise<{ key: string; value: string }[]>;

async function lookUp(
  given: (string | null | undefined)[],
  query: (keys: string[]) => Pairs,
): Promise<Map<string, string>> {
  const keys = distinct(given);
  return new Map(keys.length === 0 ? [] : (await query(keys)).map(({ key, value }) => [key, value]));
}

/** The newest conversation of each session, by its key. */
export function conversationsOfSessions(
  tx: Db,
  project: Project,
  keys: (string | null | undefined)[],
): Promise<Map<string, string>> {
  return lookUp(
    keys,
    (own) => tx.$queryRaw`
      SELECT session_key AS key, id AS value FROM conversations
      WHERE session_key = ANY(${own}::text[]) AND project_id = ${project.id} ORDER BY started_at, id`,
  );
}

/** The trace and conversation of scores that name a trace or a span, as far as those have arrived. */
export async function traceTargets(tx: Db, project: Project, named: Pick<Named, "trace_id" | "span_id">[]) {
  const traces = await lookUp(
    named.map(({ trace_id, span_id }) => (trace_id ? null : span_id)),
    (ids) => tx.$queryRaw`
      SELECT id AS key, trace_id AS value FROM spans WHERE id = ANY(${ids}::text[]) AND project_id = ${project.id}
      ORDER BY start_ns`,
  );
  const traceIds = named.map(({ trace_id, span_id }) => trace_id ?? traces.get(span_id ?? "") ?? null);
  const conversations = await lookUp(
    traceIds,
    (ids) => tx.$queryRaw`
      SELECT id AS key, conversation_id AS value FROM traces WHERE id = ANY(${ids}::text[]) AND project_id = ${project.id}`,
  );
  return traceIds.map((trace_id, index) => ({
    trace_id,
    conversation_id: conversations.get(trace_id ?? "") ?? null,
    awaits: trace_id ? null : (named[index]?.span_id ?? null),
  }));
}

function inConversation(named: Named, places: Anchored[]): Partial<Target> | ApiError {
  const target = named.step_id ? "step" : "message";
  const id = named.step_id ?? named.message_id;
  const ofKind = places.filter(({ step }) => Boolean(step) === (target === "step"));
  const withId = ofKind.filter(({ message, step }) => (step ?? message).id === id);
  const quoted = named.quote ? ofKind.filter((place) => quoteOf(place) === named.quote) : [];
  const place = withId[0] ?? (quoted.length === 1 ? quoted[0] : undefined);
  if (place) return { target, ...at(place) };
  const { message_id = null, step_id = null, quote = null } = named;
  if (quote !== null) return { target, message_id, step_id, quote, detached: true };
  return new ApiError(404, `There is no ${target} ${id} in this conversation`);
}

/** What each score marks, or why it marks nothing. The narrowest of the ids that it gives decides. */
export async function resolveTargets(tx: Db, project: Project, all: Named[]): Promise<(Target | ApiError)[]> {
  const keys = all.map(({ session_id }) => (session_id ? sessionKey(project.name, session_id) : null));
  const current = await currentIds(tx, project, distinct(all.map((named) => named.conversation_id)));
  const sessions = await conversationsOfSessions(tx, project, keys);
  const traced = await traceTargets(tx, project, all);
  const conversations = all.map(({ conversation_id: id }, index) =>
    id ? current.get(id) : (traced[index]?.conversation_id ?? sessions.get(keys[index] ?? "")),
  );
  const inside = (named: Named | undefined): boolean => Boolean(named?.message_id ?? named?.step_id);
  const messages = await messagesOf(tx, distinct(conversations.filter((_, index) => inside(all[index]))));
  const places = new Map([...messages].map(([id, own]) => [id, anchorsOf(own)]));

  return all.map((named, index): Target | ApiError => {
    const conversation_id = conversations[index] ?? null;
    const base = { ...NOWHERE, conversation_id, session_id: named.session_id ? clean(named.session_id) : null };
    if (!inside(named) && (named.trace_id || named.span_id)) {
      return { ...base, target: named.span_id ? "span" : "trace", span_id: named.span_id ?? null, ...traced[index] };
    }
    if (conversation_id === null) {
      if (!named.conversation_id && !inside(named)) return { ...base, awaits: keys[index] ?? null };
      return new ApiError(404, `There is no conversation ${named.conversation_id ?? "with these ids"} in this project`);
    }
    const place = inside(named) ? inConversation(named, places.get(conversation_id) ?? []) : {};
    return place instanceof ApiError ? place : { ...base, ...place };
  });
}
