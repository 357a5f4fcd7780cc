import { z } from "zod";
import { sum } from "@/lib/stats/interval";
import { type Item, itemsOf, spentIn } from "../item";
import { defineCheck } from "./check";

/** From the first span of a reply to its last. */
function replyTime(reply: Item): number | undefined {
  const spans = spentIn(reply).flatMap(({ model_span, tool_span }) => [model_span ?? {}, tool_span ?? {}]);
  let [from, to] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { started_at, duration_ms } of spans as { started_at?: string; duration_ms?: number }[]) {
    if (started_at === undefined || duration_ms === undefined) continue;
    from = Math.min(from, Date.parse(started_at));
    to = Math.max(to, Date.parse(started_at) + duration_ms);
  }
  return to >= from ? to - from : undefined;
}

function timeOf(item: Item): number | null | undefined {
  if (item.step) return item.step.tool_span?.duration_ms;
  if (item.message) return replyTime(item);
  const times = itemsOf(item, "message").flatMap((reply) => replyTime(reply) ?? []);
  return times.length > 0 ? sum(times) : item.conversation.duration_ms;
}

export const maxLatency = defineCheck({
  type: "max_latency",
  title: "Latency limit",
  about: "The agent, or a step's tool, took at most this long. Waiting for the user does not count.",
  settings: z.object({ max: z.int32().min(0).meta({ title: "Most milliseconds" }) }),
  run(item, _inputs, { max }) {
    const time = timeOf(item);
    if (typeof time !== "number") return { skip: "No times are recorded" };
    return time <= max ? null : `It took ${Math.ceil(time)} ms, and the limit is ${max} ms`;
  },
});
