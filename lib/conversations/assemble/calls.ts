import type { CallDigest } from "@/lib/dialects/digest";
import { replyKey, START } from "@/lib/dialects/history";
import { groupBy } from "@/lib/lists/group";
import { completeUsage } from "@/lib/messages/usage";
import { compare } from "@/lib/spans/time";
import type { Node } from "./tree";

/** One request to a model, however many spans describe it. */
export type ModelCall = CallDigest & {
  node: Node;
  error?: string;
  /** Not a model's span but an agent's, which is all that recorded the exchange. */
  standIn?: boolean;
};

export function hasHistory(call: CallDigest): boolean {
  return call.history.tail.length > 0;
}

/** The model calls among the spans of one scope, in order. */
export function findCalls(nodes: Node[]): ModelCall[] {
  const inner = groupBy(
    nodes.filter((node) => node.digest.call),
    (node) => node.outerCall,
  );
  const calls = (inner.get(undefined) ?? []).flatMap((node) => unnest(node, inner, 0));
  const wrapped = groupBy(calls, (call) => call.node.wrapper);
  const withTools = new Set(nodes.flatMap((node) => (node.digest.tool ? [node.wrapper] : [])));
  for (const node of nodes) {
    if (!node.digest.wrapper || node.wrapper) continue;
    const own = wrapped.get(node) ?? [];
    const last = own.at(-1);
    if (last && own.some(hasHistory)) {
      // A streamed reply often goes unrecorded, and no later history will repeat a conversation's last one.
      if (!replyKey(last.reply) && !last.error) last.reply = node.digest.wrapper.answer ?? last.reply;
    } else if (last || withTools.has(node) || node.digest.kind === "agent") calls.push(...standIn(node, own));
  }
  // Start times have only millisecond precision, and of two tied calls the longer history is the later.
  const length = ({ history, standIn }: ModelCall): number => (standIn ? -1 : history.offset + history.tail.length);
  return calls.sort((a, b) => compare(a.node.start, b.node.start) || length(a) - length(b));
}

/** Two instrumentations of one call make nested model spans, and a client that retries makes several inside one. */
function unnest(node: Node, inner: Map<Node | undefined, Node[]>, depth: number): ModelCall[] {
  const { call, error } = node.digest;
  const reply = call?.reply ?? (error === undefined ? node.parent?.digest.replyOfChild : undefined);
  const outer: ModelCall = { ...(call as CallDigest), reply, node, error };
  const nested = depth < 8 ? (inner.get(node) ?? []).flatMap((child) => unnest(child, inner, depth + 1)) : [];
  const last = nested.at(-1);
  if (!last) return [outer];
  const earlier = nested.slice(0, -1);
  if (earlier.some((call) => !call.error)) {
    // The outer span covers several calls, so its usage is their total.
    const counted = nested.some((call) => call.usage);
    return nested.some(hasHistory) || !hasHistory(outer)
      ? [...earlier, { ...last, usage: counted ? last.usage : outer.usage }]
      : [...nested, { ...outer, usage: counted ? undefined : outer.usage, standIn: counted }];
  }
  const [main, other] = hasHistory(outer) || !hasHistory(last) ? [outer, last] : [last, outer];
  return [
    ...earlier,
    {
      ...main,
      model: main.model ?? other.model,
      provider: main.provider ?? other.provider,
      usage: completeUsage(main.usage, other.usage),
      reply: replyKey(main.reply) ? main.reply : (other.reply ?? main.reply),
      error: main.error ?? other.error,
    },
  ];
}

function standIn(node: Node, calls: ModelCall[]): ModelCall[] {
  const { ask, answer, model, usage } = node.digest.wrapper ?? {};
  if (!ask && !answer) return [];
  const answered = calls.some((call) => replyKey(call.reply) === replyKey(answer));
  return [
    {
      node,
      standIn: true,
      model: calls.length > 0 ? undefined : model,
      usage: calls.some((call) => call.usage) ? undefined : usage,
      history: { offset: 0, base: START, tail: ask ? [ask] : [] },
      reply: answered ? undefined : answer,
      voice: "",
    },
  ];
}
