import type { Content } from "@/lib/conversations/content";
import type { Message, Step } from "@/lib/conversations/schema";
import type { Digest } from "@/lib/dialects/digest";
import { groupBy } from "@/lib/lists/group";
import { idFrom } from "@/lib/text/hash";
import { describeAgents } from "./agents";
import type { ModelCall } from "./calls";
import { factsOf } from "./facts";
import type { ContextOf } from "./link";
import { findNotices } from "./notices";
import { assembleScope, type ScopeResult } from "./scope";
import { refOf } from "./steps";
import { buildTree, type Node } from "./tree";

export type Assembly = {
  content: Content;
  /** Digests whose context is needed and absent. Until they are made again with it, `content` is provisional. */
  wanted: Digest[];
};

/** Whether this span alone makes its trace a conversation. */
export function isConversational({ call, tool, kind, wrapper }: Digest): boolean {
  return Boolean(call ?? tool ?? (kind === "agent" && (wrapper?.ask ?? wrapper?.answer)));
}

/** A pure function of the set of digests: their order does not matter, and neither does context that is not needed. */
export function assemble(project: string, digests: Digest[], part = 0): Assembly {
  const nodes = buildTree(digests);
  const scopes = groupBy(nodes, (node) => node.scope);
  const wanted = new Set<Digest>();
  const results: ScopeResult[] = [];

  const contextOf: ContextOf = (call) => {
    if (!call.context) wanted.add(call.node.digest);
    return call.context;
  };
  function assembleIn(scope: Node | undefined): ScopeResult {
    const continued = scope === undefined && part > 0;
    const result = assembleScope(scopes.get(scope) ?? [], { project, continued, contextOf, inside });
    results.push(result);
    return result;
  }
  function inside(tool: Node): Step[] {
    return scopes.has(tool) ? assembleIn(tool).messages.flatMap((message) => message.steps) : [];
  }

  const top = assembleIn(undefined);
  const system = systemMessage(project, top.mainCalls, contextOf);
  const messages = [...system, ...top.messages].map((message, index) => ({ ...message, sequence_number: index }));
  const speakers = [top, ...results.filter((result) => result !== top)].flatMap(({ calls, mainCalls }) => [
    ...mainCalls,
    ...calls.filter((call) => call.toolsKey),
  ]);
  const agents = describeAgents(nodes, speakers, system[0]?.content ?? "", contextOf);
  const notices = findNotices(
    nodes,
    results.flatMap((result) => result.calls),
    results.flatMap((result) => result.unanswered),
  );
  return { content: { ...factsOf(nodes, part), agents, notices, messages }, wanted: [...wanted] };
}

/** The first system text stands for all: many apps rewrite theirs at every call, and each span keeps its own. */
function systemMessage(project: string, calls: ModelCall[], contextOf: ContextOf): Message[] {
  const call = calls.find((candidate) => candidate.hasSystem);
  if (!call) return [];
  const { traceId, id } = call.node.digest;
  return [
    {
      id: idFrom(project, traceId, id, "system"),
      role: "system",
      sequence_number: 0,
      content: contextOf(call)?.system ?? null,
      steps: [],
      span: refOf(call.node),
    },
  ];
}
