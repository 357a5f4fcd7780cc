import type { CallDigest, Digest } from "@/lib/dialects/digest";
import { extend, replyKey } from "@/lib/dialects/history";
import type { Reply } from "@/lib/messages/turn";
import { compare } from "@/lib/spans/time";
import { fingerprint } from "@/lib/text/hash";
import { hasBrokenCall } from "./slots";

/** A point where a trace with no session id leaves a history, or picks one up. Empty hashes are unknown. */
export type Link = {
  traceId: string;
  atNs: bigint;
  continues: boolean;
  history: string;
  reply: string;
  callId: string;
  userId: string;
};

/** How long a history stays open to be continued. */
export const OPEN_NS = 24n * 3600n * 1_000_000_000n;

/** `digests` are one trace's, in order of start. What it continues within itself is no link. */
export function linksOf(traceId: string, atNs: bigint, digests: Digest[]): Link[] {
  const known = (text: string | undefined): string => (text ? fingerprint(text) : "");
  const userId = known(digests.find((digest) => digest.userId)?.userId);
  const link = (continues: boolean, history: string, reply: Reply | undefined): Link => ({
    traceId,
    atNs,
    continues,
    history,
    reply: reply && hasBrokenCall(reply) ? "" : known(replyKey(reply)),
    callId: known(reply?.calls[0]?.id),
    userId,
  });
  const inputOf = ({ history }: CallDigest): string => history.tail.reduce(extend, history.base);
  const spoken = digests.filter((digest) => digest.call?.history.tail.length);
  const ends = spoken.flatMap(({ call, error }) => (call && !error ? [link(false, inputOf(call), call.reply)] : []));
  const starts = spoken.flatMap(({ call }) => {
    const first = call?.history.tail[0];
    return call && first?.role === "assistant" && call.history.offset > 0 ? [link(true, call.history.base, first)] : [];
  });
  const histories = (links: Link[]): Set<string> => new Set(links.map(({ history }) => history));
  const [ended, continued] = [histories(ends), histories(starts)];
  const open = new Map(ends.filter((end) => !continued.has(end.history)).map((end) => [end.history + end.reply, end]));
  const links = [...open.values(), ...starts.filter((start) => !ended.has(start.history)).slice(0, 1)];
  // With content capture off everyone's history is the same few roles, and only a call's id tells whose it is.
  return spoken.every(({ call }) => call?.blank) ? links.filter(({ callId }) => callId) : links;
}

/**
 * The trace that `link` continues, given every link with the same history. Where two people have reached the same
 * point and neither has gone on, either could be speaking, so the answer is neither.
 */
export function predecessorOf(link: Link, sameHistory: Link[]): string | null {
  const agrees = (other: Link): boolean =>
    (["reply", "callId", "userId"] as const).every((key) => !link[key] || !other[key] || link[key] === other[key]);
  const earlier = sameHistory
    .filter((other) => other.traceId !== link.traceId && other.atNs >= link.atNs - OPEN_NS && agrees(other))
    .filter((other) => inOrder(other, link) < 0)
    .sort(inOrder);
  const ends = earlier.filter((other) => !other.continues);
  const waiting = earlier.reduce((count, other) => Math.max(0, count + (other.continues ? -1 : 1)), 0);
  const alone = ends.length === 1 || (waiting === 1 && earlier.at(-1)?.continues === false);
  return alone ? (ends.at(-1)?.traceId ?? null) : null;
}

function inOrder(a: Link, b: Link): number {
  return compare(a.atNs, b.atNs) || Number(a.continues) - Number(b.continues) || compare(a.traceId, b.traceId);
}
