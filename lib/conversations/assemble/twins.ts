import type { CallDigest } from "@/lib/dialects/digest";
import { replyKey } from "@/lib/dialects/history";
import type { Node } from "./tree";

/** How many calls that run at once are compared, and how far apart two nested spans of one call may be. */
const REACH = 32;

/**
 * A framework and its client may both be instrumented, and neither span need be inside the other or even in its trace.
 * Gives, for each model span that repeats another library's, that other span. `nodes` are in order of start.
 */
export function findTwins(nodes: Node[], parentOf: (node: Node) => Node | undefined): Map<Node, Node> {
  const twins = new Map<Node, Node>();
  let running: { node: Node; libraries: (string | undefined)[] }[] = [];
  function isInside(inner: Node, outer: Node): boolean {
    let next = parentOf(inner);
    for (let depth = 0; next && next !== outer && depth < REACH; depth++) next = parentOf(next);
    return next === outer;
  }
  for (const node of nodes) {
    const { call } = node.digest;
    if (!call) continue;
    running = running.filter((other) => other.node.end > node.start).slice(-REACH);
    const others = running.filter(({ libraries }) => !libraries.includes(call.library));
    const nested = others.find((other) => isInside(node, other.node) || isInside(other.node, node));
    const first = nested ?? others.find((other) => agree(call, other.node.digest.call as CallDigest));
    if (first) first.libraries.push(call.library);
    else running.push({ node, libraries: [call.library] });
    if (first && !nested) twins.set(node, first.node);
  }
  return twins;
}

function agree(a: CallDigest, b: CallDigest): boolean {
  if (a.usage?.input_tokens && b.usage?.input_tokens) {
    return a.usage.input_tokens === b.usage.input_tokens && a.usage.output_tokens === b.usage.output_tokens;
  }
  const key = replyKey(a.reply);
  return key !== "" && key === replyKey(b.reply);
}
