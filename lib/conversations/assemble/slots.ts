import { callKey } from "@/lib/dialects/history";
import { tryParseJson } from "@/lib/json/exact";
import { addTo } from "@/lib/lists/group";
import type { Call, Reply, Result } from "@/lib/messages/turn";
import type { Entry } from "./entry";
import type { Node } from "./tree";

/** One tool call with the other two views of it: the result in the next history, and the tool's own span. */
export type Slot = { call: Call; entry: Entry; result?: Pick<Result, "text" | "failed">; span?: Node };

/** The name of a call that is known only by its result. */
export const UNKNOWN_TOOL = "unknown";

export function hasBrokenCall({ calls }: Reply): boolean {
  return calls.some((call) => call.arguments !== "" && tryParseJson(call.arguments) === undefined);
}

/** A reply as its output and the next history recorded it, each repairing the other. */
export function bestReply(entry: Entry): Reply {
  const output = entry.turn as Reply;
  const { copy } = entry;
  if (!copy) return output;
  const lostCalls = copy.calls.length > output.calls.length;
  const damaged = lostCalls || (copy.calls.length > 0 && hasBrokenCall(output) && !hasBrokenCall(copy));
  const calls = damaged ? copy.calls : output.calls.map((call, i) => ({ ...call, id: call.id ?? copy.calls[i]?.id }));
  return { role: "assistant", text: output.text || copy.text, thinking: output.thinking ?? copy.thinking, calls };
}

/** Where a provider has no ids, a library may number calls and results apart, and ids then agree only by chance. */
function withSoundIds(results: Result[], calls: Call[]): Result[] {
  const foreign = ({ id }: Result): boolean => id !== undefined && calls.every((call) => call.id !== id);
  const invented = results.length === calls.length && results.some(foreign);
  return invented ? results.map((result) => ({ ...result, id: undefined })) : results;
}

/** Pairs a reply's calls with the results that followed it: by id, then by name, then in order. */
export function slotsOf(entry: Entry): Slot[] {
  const { calls } = bestReply(entry);
  const slots = calls.map((call): Slot => ({ call, entry, result: call.result }));
  const tests: ((call: Call, result: Result) => boolean)[] = [
    (call, result) => call.id !== undefined && call.id === result.id && (result.name ?? call.name) === call.name,
    (call, result) => call.name === result.name,
    (call, result) => result.name === undefined || call.id === result.id,
  ];
  let unpaired = withSoundIds(entry.results, calls);
  for (const test of tests) {
    unpaired = unpaired.filter((result) => {
      const slot = slots.find((candidate) => !candidate.result && test(candidate.call, result));
      if (slot) slot.result = result;
      return !slot;
    });
  }
  const orphans = unpaired.filter((result) => result.text !== undefined);
  return [
    ...slots,
    ...orphans.map((result) => ({
      call: { id: result.id, name: result.name ?? UNKNOWN_TOOL, arguments: "" },
      entry,
      result,
    })),
  ];
}

/** A span's start is cut to the millisecond, so a tool may seem to start just before the call that asked for it. */
const CLOCK_SLACK_NS = 1_000_000n;

/** Gives each tool span to a call: by id, then by name and arguments, then by name. Returns the spans left over. */
export function pairToolSpans(slots: Slot[], spans: Node[]): Node[] {
  const keys: ((name: string, id: string | undefined, input: string, isSpan?: boolean) => string | undefined)[] = [
    (name, id, input) => id && `${id}\0${callKey(name, input)}`,
    (name, id) => id && `${id}\0${name}`,
    (name, _id, input) => callKey(name, input),
    (name) => name,
    // What is left goes to calls whose output and history were both lost.
    (name, _id, _input, isSpan) => (isSpan || name === UNKNOWN_TOOL ? UNKNOWN_TOOL : undefined),
  ];
  let unpaired = spans;
  for (const [pass, keyOf] of keys.entries()) {
    if (unpaired.length === 0) break;
    const open = new Map<string | undefined, Slot[]>();
    for (const slot of slots) {
      if (!slot.span) addTo(open, keyOf(slot.call.name, slot.call.id, slot.call.arguments), slot);
    }
    open.delete(undefined);
    unpaired = unpaired.filter((span) => {
      const { name = "", callId, input = "" } = span.digest.tool ?? {};
      const candidates = open.get(keyOf(name, callId, input, true))?.filter((slot) => !slot.span) ?? [];
      const awaited = candidates.filter((slot) => awaits(slot, span));
      // Ids are reused, so time decides between equals. A lone match by id stands even when the clocks disagree.
      const latest = awaited.at(-1)?.entry;
      const lone = pass < 2 && candidates.length === 1 ? candidates[0] : undefined;
      const slot = awaited.find(({ entry }) => entry === latest) ?? lone;
      if (slot) slot.span = span;
      return !slot;
    });
  }
  return unpaired;
}

/** Whether the span started after the model asked for this call and before the model was told its result. */
function awaits({ entry }: Slot, span: Node): boolean {
  const told = entry.children.find((child) => child.turn.role === "tool")?.shownBy.node.start;
  return (entry.call?.node.start ?? 0n) <= span.start + CLOCK_SLACK_NS && (told === undefined || span.start <= told);
}
