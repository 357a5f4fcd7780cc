import type { Digest } from "@/lib/dialects/digest";
import { groupBy } from "@/lib/lists/group";
import { compare } from "@/lib/spans/time";
import { findTwins } from "./twins";

/** A span with what it inherits from whichever of its ancestors have arrived. */
export type Node = {
  digest: Digest;
  start: bigint;
  end: bigint;
  parent?: Node;
  /** The tool call that it ran inside, which makes it part of a sub-agent. */
  scope?: Node;
  /** The model span that it merely repeats or details. */
  outerCall?: Node;
  /** The outermost span in its scope that records what was asked or answered. */
  wrapper?: Node;
  /** The guardrail or evaluator that it ran inside. */
  check?: Node;
  agentName?: string;
  /** A second instrumentation's span of its parent's tool call. */
  repeatsTool?: boolean;
  scopeDepth: number;
};

/** Sub-agents deeper than this are shown beside their parent. */
const MAX_SCOPE_DEPTH = 16;

/** The spans in order of start, then of id. */
export function buildTree(digests: Digest[]): Node[] {
  const nodes = digests
    .map((digest): Node => ({ digest, start: BigInt(digest.startNs), end: BigInt(digest.endNs), scopeDepth: 0 }))
    .sort(
      (a, b) =>
        compare(a.start, b.start) || compare(a.digest.id, b.digest.id) || compare(a.digest.traceId, b.digest.traceId),
    );
  const byId = new Map(nodes.map((node) => [node.digest.traceId + node.digest.id, node]));
  const parentOf = ({ digest }: Node): Node | undefined => byId.get(digest.traceId + digest.parentId);
  const twins = findTwins(nodes, parentOf);
  const children = groupBy(nodes, (node) => twins.get(node) ?? parentOf(node));
  const roots = children.get(undefined) ?? [];
  const reached = new Set<Node>();
  // Spans that name each other as parents have no root, so the earliest of them becomes one.
  for (const root of [...roots, ...nodes]) {
    if (reached.has(root)) continue;
    reached.add(root);
    root.agentName = root.digest.agentName;
    for (const queue = [root]; queue.length > 0; ) {
      const parent = queue.pop() as Node;
      for (const child of children.get(parent) ?? []) {
        if (reached.has(child)) continue;
        reached.add(child);
        inherit(child, parent);
        queue.push(child);
      }
    }
  }
  return nodes;
}

function inherit(node: Node, parent: Node): void {
  const { kind, tool, wrapper } = parent.digest;
  const opensScope = tool !== undefined && !parent.repeatsTool && parent.scopeDepth < MAX_SCOPE_DEPTH;
  node.parent = parent;
  node.scope = opensScope ? parent : parent.scope;
  node.scopeDepth = parent.scopeDepth + Number(opensScope);
  node.agentName = node.digest.agentName ?? (opensScope ? undefined : parent.agentName);
  if (!opensScope) {
    node.outerCall = kind === "model" ? parent : kind === "agent" || tool ? undefined : parent.outerCall;
    node.wrapper = parent.wrapper ?? (wrapper?.ask || wrapper?.answer ? parent : undefined);
    node.check = kind === "check" ? parent : parent.check;
  }
  const own = node.digest.tool;
  node.repeatsTool = own !== undefined && own.name === tool?.name;
}

/** Spans with the same key worked on the same request from the user. */
export function requestOf(node: Node): Node | string {
  return node.wrapper ?? node.digest.traceId;
}
