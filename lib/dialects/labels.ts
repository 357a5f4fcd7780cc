import type { JsonObject } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import type { Labels } from "./dialect";

const SESSION_KEYS = ["sessionid", "conversationid", "threadid", "chatid"];

/** Where a library has only free metadata, apps put the session and the user there under names of their own. */
export function labelsFromMetadata(metadata: JsonObject): Labels {
  const plain = (key: string): string => key.replace(/[-_.]/g, "").toLowerCase();
  const keys = Object.keys(metadata).filter((key) => textOf(metadata[key]));
  const named = (name: string): string | undefined => keys.find((key) => plain(key) === name);
  const sessionKey = SESSION_KEYS.map(named).find(Boolean);
  const userKey = named("userid");
  return {
    sessionId: sessionKey && textOf(metadata[sessionKey]),
    userId: userKey && textOf(metadata[userKey]),
    meta: Object.fromEntries(Object.entries(metadata).filter(([key]) => key !== sessionKey && key !== userKey)),
  };
}

/** Labels from several places, where an earlier one wins. */
export function mergeLabels(...sources: Labels[]): Labels {
  const first = (pick: (labels: Labels) => string | undefined): string | undefined => sources.map(pick).find(Boolean);
  const pairs = sources.toReversed().flatMap((labels) => Object.entries(labels.meta ?? {}));
  const known = pairs.filter(([, value]) => value !== null);
  return {
    sessionId: first((labels) => labels.sessionId),
    userId: first((labels) => labels.userId),
    agentName: first((labels) => labels.agentName),
    meta: known.length > 0 ? Object.fromEntries(known) : undefined,
  };
}

export function promptMeta(name: string | undefined, version: string | undefined): JsonObject {
  return { "prompt.name": name ?? null, "prompt.version": version ?? null };
}
