import { z } from "zod";
import { expectedCalls, toolsInWords } from "../expected-calls";
import { callsIn } from "../item";
import { defineCheck, fixedTools, WHOLE_TURNS } from "./check";

function inOrder(wanted: string[], called: string[]): boolean {
  return called.reduce((next, name) => next + Number(name === wanted[next]), 0) === wanted.length;
}

const ORDERS = {
  exact: (wanted: string[], called: string[]) => wanted.length === called.length && inOrder(wanted, called),
  in_order: inOrder,
  any_order: (wanted: string[], called: string[]) => inOrder(wanted.toSorted(), called.toSorted()),
};

export const toolSequence = defineCheck({
  type: "tool_sequence",
  title: "Tool sequence",
  about: "The expected tools were called, each as often as it is listed.",
  levels: WHOLE_TURNS,
  inputs: { expected: "expected.tool_calls" },
  settings: z.object({
    expected: fixedTools,
    order: z
      .enum(["exact", "in_order", "any_order"])
      .default("exact")
      .meta({ title: "Order", description: "Only the exact order forbids other calls" }),
  }),
  run(item, { expected }, { order }) {
    const wanted = expectedCalls(expected).map(({ name }) => name);
    const called = callsIn(item).map(({ tool_call }) => tool_call.name);
    const fits = ORDERS[wanted.length === 0 ? "exact" : order](wanted, called);
    return fits ? null : `Expected ${toolsInWords(wanted)}, and it called ${toolsInWords(called)}`;
  },
});
