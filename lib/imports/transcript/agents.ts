import { z } from "zod";
import type { Agent, Tool } from "@/lib/conversations/schema";
import { isJsonObject, type Json } from "@/lib/json/exact";
import { objectOf, stringOf, textOf } from "@/lib/json/fields";
import { readTools } from "@/lib/messages/tools";
import { anyText, badField, metaOf, objectAt, type Path, readFields } from "../fields";

const UNNAMED = "Agent";

const agentFields = z.object({ name: anyText, description: anyText, system_prompt: anyText }).partial();
const AGENT_KEYS = [...Object.keys(agentFields.shape), "tools"];

export function readAgents(items: Json[]): Agent[] {
  return items.map((item, index) => {
    if (typeof item === "string") return { name: item, tools: {} };
    const path = ["agents", index];
    const agent = objectAt(path, item);
    const { name = UNNAMED, ...fields } = readFields(agentFields, agent, path);
    return { name, ...fields, tools: toolsOf(agent.tools, [...path, "tools"]), meta: metaOf(agent, AGENT_KEYS) };
  });
}

/** The agent of a chat log, which is known only by the tools that it was offered. */
export function agentWith(tools: Tool[]): Agent[] {
  return tools.length > 0 ? [{ name: UNNAMED, tools: byName(tools) }] : [];
}

function byName(tools: Tool[]): Agent["tools"] {
  return Object.fromEntries(tools.map((tool) => [tool.name, tool]));
}

function toolsOf(given: Json | undefined, path: Path): Agent["tools"] {
  if (Array.isArray(given ?? [])) return byName(readTools(given));
  if (!isJsonObject(given)) throw badField(path, "Expected an object keyed by tool name, or a list");
  const tools = Object.entries(given).map(([key, value]) => {
    const { name, description = stringOf(value), ...others } = objectOf(value);
    return [key, { name: stringOf(name) ?? key, description: textOf(description), ...others }];
  });
  return Object.fromEntries(tools);
}
