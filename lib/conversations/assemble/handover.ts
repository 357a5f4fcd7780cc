import { tryParseJson } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { above } from "./entry";
import type { Linked } from "./threads";
import { requestOf } from "./tree";

/** Another agent takes over in the middle of a turn, with a history that does not have the call that summoned it. */
export function handsOver(from: Linked, to: Linked): boolean {
  const [a, b] = [from.call, to.call];
  const waits = Boolean(a.reply?.calls.length) && from.after.every((later) => later.index > to.index);
  return (
    waits && requestOf(a.node) === requestOf(b.node) && (a.voice !== b.voice || a.node.agentName !== b.node.agentName)
  );
}

/**
 * A handover that is plain without a later turn: the first agent never goes on, and the second answers the user's own
 * words. A sub-agent has its task from the call's arguments instead, and a guardrail has neither tools nor a name.
 */
export function leavesTo(from: Linked, to: Linked): boolean {
  if (from.after.length > 0 || to.call.soundsAside || !handsOver(from, to)) return false;
  if (!to.call.toolsKey && to.call.node.agentName === from.call.node.agentName) return false;
  const [asked, retold] = [from, to].map(({ entry }) => above(entry, ({ turn }) => turn.role === "user")?.turn.text);
  const passed = from.call.reply?.calls.flatMap((call) => Object.values(objectOf(tryParseJson(call.arguments))));
  return asked !== undefined && asked === retold && !passed?.includes(asked);
}
