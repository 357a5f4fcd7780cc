import { isJsonObject, type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { callsIn, type Item, messagesIn, stepsIn, toolsFor } from "./item";

const isUsers = ({ role }: { role: string }): boolean => role === "user";

function inputOf(item: Item): Json | undefined {
  const all = messagesIn({ conversation: item.conversation });
  const before = item.message
    ? all.slice(0, all.indexOf(item.message))
    : item.conversation.messages.slice(0, item.given ?? 0);
  return (before.findLast(isUsers) ?? (item.message ? undefined : all.find(isUsers)))?.content;
}

function outputOf(item: Item): Json | undefined {
  if (item.step) return item.step.tool_result;
  if (!item.message && item.output !== undefined) return item.output;
  const last = messagesIn(item).findLast(({ role }) => role !== "system");
  if (last?.role !== "assistant") return undefined;
  return last.content ?? stepsIn({ ...item, message: last }).at(-1)?.output_structured;
}

function callsOf(item: Item): JsonObject[] {
  return callsIn(item).map(({ tool_call: { name, arguments: given }, tool_result, tool_error }) => ({
    name,
    arguments: given,
    ...(tool_result !== undefined && { result: tool_result }),
    ...(tool_error !== undefined && { error: tool_error }),
  }));
}

type Field = { about: string; read: (item: Item) => Json | undefined };

/** Where a path can start. */
export const FIELDS: Record<string, Field> = {
  input: { about: "The user's first message, or the one that a run, message or step answers", read: inputOf },
  output: { about: "The last reply, a message's reply or a step's result", read: outputOf },
  tool_calls: { about: "The calls, each with name, arguments, and result or error", read: callsOf },
  arguments: { about: "The arguments of the last call", read: (item) => callsIn(item).at(-1)?.tool_call.arguments },
  tools: { about: "The tools on offer", read: (item) => toolsFor(item, item.step) as Json },
  meta: { about: "The conversation's metadata", read: (item) => item.conversation.meta },
  expected: { about: "In an experiment, the example's expected values", read: (item) => item.example?.expected },
  example: { about: "In an experiment, the example's input, expected and metadata", read: (item) => item.example },
};

export function isPath(path: string): boolean {
  return Object.hasOwn(FIELDS, path.split(".")[0] ?? "");
}

function descend(given: Json | undefined, keys: string[]): Json | undefined {
  if (keys.length === 0) return given;
  const value = typeof given === "string" ? tryParseJson(given) : given;
  if (Array.isArray(value))
    return /^-?\d+$/.test(keys[0] ?? "") ? descend(value.at(Number(keys[0])), keys.slice(1)) : undefined;
  if (!isJsonObject(value)) return undefined;
  // A key may have dots of its own, and the longest that exists wins.
  const taken = keys.findLastIndex((_, index) => Object.hasOwn(value, keys.slice(0, index + 1).join("."))) + 1;
  return taken === 0 ? undefined : descend(value[keys.slice(0, taken).join(".")], keys.slice(taken));
}

/** The value at a path such as `tool_calls.0.arguments.city`. Text that is JSON is read as JSON on the way. */
export function valueAt(item: Item, path: string): Json | undefined {
  const [field = "", ...keys] = path.split(".");
  return isPath(path) ? descend(FIELDS[field]?.read(item), keys) : undefined;
}

/** Why an evaluator gives an item no score. */
export type Skip = { skip: string };

/**
 * An item without one of its inputs is not scored, except for the agent's own output: if silence were left out, an
 * agent could raise its pass rate by saying nothing.
 */
export function readInputs(item: Item, paths: Record<string, string>): { inputs: JsonObject } | Skip {
  const entries: [string, Json][] = [];
  for (const [name, path] of Object.entries(paths)) {
    const value = valueAt(item, path) ?? (name === "output" || /^output(\.|$)/.test(path) ? "" : undefined);
    if (value === undefined) return { skip: `There is nothing at ${path}` };
    entries.push([name, value]);
  }
  return { inputs: Object.fromEntries(entries) };
}
