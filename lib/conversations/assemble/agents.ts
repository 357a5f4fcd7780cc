import type { Agent, Tool } from "@/lib/conversations/schema";
import { parseJson, tryParseJson } from "@/lib/json/exact";
import { groupBy } from "@/lib/lists/group";
import type { ModelCall } from "./calls";
import type { ContextOf } from "./link";
import { agentOf } from "./steps";
import type { Node } from "./tree";

const UNNAMED = "Agent";

/** Each agent with every tool that it was offered or seen to use. `speakers` are the calls that are no side calls. */
export function describeAgents(nodes: Node[], speakers: ModelCall[], system: string, contextOf: ContextOf): Agent[] {
  const nameOf = (node: Node): string => agentOf(node) ?? UNNAMED;
  const spans = groupBy(nodes, nameOf);
  const callsOf = groupBy(speakers, (call) => nameOf(call.node));
  const toolUsers = nodes.filter((node) => node.digest.tool).map(nameOf);
  return [...new Set([...callsOf.keys(), ...(speakers.length > 0 ? [] : toolUsers)])].map((name) => {
    const calls = callsOf.get(name) ?? [];
    const own = spans.get(name) ?? [];
    const offers = [...groupBy(calls, (call) => call.toolsKey)].flatMap(([key, [first]]) =>
      key && first ? [contextOf(first)?.tools] : [],
    );
    const lists = new Set([...offers, ...own.map((node) => node.digest.wrapper?.tools)]);
    const tools = new Map<string, Tool>();
    for (const tool of [...[...lists].flatMap(readList), ...own.flatMap(toolOfSpan)]) {
      const known = tools.get(tool.name);
      tools.set(tool.name, {
        name: tool.name,
        description: known?.description ?? tool.description,
        parameters: known?.parameters ?? tool.parameters,
      });
    }
    const instructed = calls.find((call) => call.hasSystem);
    const prompt = instructed && contextOf(instructed)?.system;
    return {
      name,
      description: own.map((node) => node.digest.wrapper?.description).find(Boolean),
      system_prompt: prompt === system ? undefined : prompt,
      tools: Object.fromEntries(tools),
    };
  });
}

function readList(text: string | undefined): Tool[] {
  return text ? (parseJson(text, Number.POSITIVE_INFINITY) as Tool[]) : [];
}

function toolOfSpan({ digest: { tool } }: Node): Tool[] {
  if (!tool) return [];
  return [{ name: tool.name, description: tool.description, parameters: tryParseJson(tool.parameters ?? "") }];
}
