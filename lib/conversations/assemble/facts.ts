import type { Facts } from "@/lib/conversations/content";
import type { Digest } from "@/lib/dialects/digest";
import { type Json, parseJson } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { distinct } from "@/lib/lists/group";
import { extentOf } from "@/lib/spans/time";
import type { Node } from "./tree";

/** What can be said of a conversation without reading it. The earliest span that knows a thing decides it. */
export function factsOf(nodes: Node[], part: number): Facts {
  const digests = nodes.map((node) => node.digest);
  const { startedAt, durationMs } = extentOf(nodes);
  return {
    source: "traces",
    name: null,
    description: null,
    session_id: digests.find((digest) => digest.sessionId)?.sessionId ?? null,
    part,
    user_id: digests.find((digest) => digest.userId)?.userId ?? null,
    started_at: startedAt.toISOString(),
    duration_ms: durationMs,
    span_count: digests.length,
    trace_count: distinct(digests.map((digest) => digest.traceId)).length,
    meta: Object.fromEntries(gatherMeta(digests)),
  };
}

function gatherMeta(digests: Digest[]): Map<string, Json> {
  const meta = new Map<string, Json>();
  for (const text of distinct(digests.map((digest) => digest.meta))) {
    for (const [key, value] of Object.entries(objectOf(parseJson(text, Number.POSITIVE_INFINITY)))) {
      const known = meta.get(key);
      if (key === "tags" && Array.isArray(known) && Array.isArray(value)) meta.set(key, distinct([...known, ...value]));
      else if (known === undefined) meta.set(key, value);
    }
  }
  return meta;
}
