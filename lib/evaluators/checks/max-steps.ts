import { z } from "zod";
import { callsIn, stepsIn } from "../item";
import { defineCheck, toggle, WHOLE_TURNS } from "./check";

export const maxSteps = defineCheck({
  type: "max_steps",
  title: "Step limit",
  about: "The agent and its sub-agents took at most this many steps.",
  levels: WHOLE_TURNS,
  settings: z.object({
    max: z.int32().min(0).meta({ title: "Most steps" }),
    calls_only: toggle("Count only tool calls"),
  }),
  run(item, _inputs, { max, calls_only }) {
    const { length } = calls_only ? callsIn(item) : stepsIn(item);
    return length <= max ? null : `${calls_only ? "Tool calls" : "Steps"}: ${length}, and the limit is ${max}`;
  },
});
