import { z } from "zod";
import { outcomeOf, parseValue } from "@/lib/conversations/outcome";
import type { Step, Usage } from "@/lib/conversations/schema";
import type { Json, JsonObject } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { readCall } from "@/lib/messages/parts";
import { readUsage } from "@/lib/messages/usage";
import { anyList, anyObject, anyText, badField, inOrder, metaOf, numeric, type Path, readFields } from "../fields";

const amount = numeric(z.number().min(-1e15).max(1e15));
const tokens = numeric(
  z
    .int()
    .min(0)
    .max(2 ** 32),
).nullish();

export const spanRef = z.object({
  trace_id: z.string(),
  span_id: z.string(),
  started_at: z.iso.datetime().optional(),
  duration_ms: amount.optional(),
});

const usageFields = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cached_tokens: tokens,
  cache_write_tokens: tokens,
  reasoning_tokens: tokens,
});

const stepFields = z
  .object({
    kind: z.enum(["side", "agent"]),
    input: anyText,
    superseded: z.boolean(),
    model_name: anyText,
    agent_name: anyText,
    thinking: anyText,
    output_content: anyText,
    tool_call: anyObject,
    tool_error: anyText,
    error: anyText,
    reward: numeric(z.number()),
    usage: anyObject,
    cost: amount,
    model_span: spanRef,
    tool_span: spanRef,
    steps: anyList,
  })
  .partial();

const STEP_KEYS = [...Object.keys(stepFields.shape), "id", "step_order", "output_structured", "tool_result"];

/** With `verbatim`, as for Toolmark's own export, values are taken as they stand and nothing is inferred. */
export function readSteps(items: Json[], path: Path, verbatim: boolean): Step[] {
  return inOrder(items, "step_order", path).map(([item, place]) => {
    const { tool_call, usage, steps, tool_error, ...fields } = readFields(stepFields, item, place);
    const call = tool_call && callOf(tool_call, [...place, "tool_call"], verbatim);
    return {
      id: textOf(item.id) ?? "",
      step_order: 0,
      ...fields,
      output_structured: verbatim ? item.output_structured : (item.output_structured ?? undefined),
      tool_call: call,
      ...(verbatim ? { tool_result: item.tool_result, tool_error } : outcome(item.tool_result, tool_error)),
      usage: usage && usageOf(usage, [...place, "usage"]),
      steps: steps && readSteps(steps, [...place, "steps"], verbatim),
      meta: metaOf(item, STEP_KEYS),
    };
  });
}

function callOf(given: JsonObject, path: Path, verbatim: boolean): Step["tool_call"] {
  const { id, name, arguments: text } = readCall(given);
  if (given.function === undefined && typeof given.name !== "string") throw badField(path, "It needs a `name`");
  if (verbatim)
    return { id, name: textOf(given.name) ?? name, arguments: given.arguments === undefined ? {} : given.arguments };
  return { id, name, arguments: text ? parseValue(text) : {} };
}

/** Programs that write every field write null or "" for the ones that a step lacks. */
function outcome(result: Json | undefined, error: string | undefined): Pick<Step, "tool_result" | "tool_error"> {
  const read = typeof result === "string" ? outcomeOf(result) : { tool_result: result ?? undefined };
  return error && error !== "false" ? { tool_result: result ?? undefined, tool_error: error } : read;
}

function usageOf(given: JsonObject, path: Path): Usage {
  const ours = Object.keys(given).every((key) => key in usageFields.shape);
  return ours ? (readFields(usageFields, given, path) as Usage) : (readUsage(given) ?? {});
}
