import { z } from "zod";
import { groupBy } from "@/lib/lists/group";
import { canonical } from "../compare";
import { callsIn, itemsOf } from "../item";
import { defineCheck, WHOLE_TURNS } from "./check";

export const noLoops = defineCheck({
  type: "no_loops",
  title: "No loops",
  about: "No reply makes the same call with the same arguments again and again, in a row or in a cycle.",
  levels: WHOLE_TURNS,
  settings: z.object({ max: z.int32().min(1).default(2).meta({ title: "Most equal calls in one reply" }) }),
  run(item, _inputs, { max }) {
    // Asking again after the user has spoken is no loop.
    for (const reply of item.message ? [item] : itemsOf(item, "message")) {
      const calls = callsIn(reply).map(({ tool_call }) => tool_call);
      const equal = groupBy(calls, (call) => canonical([call.name, call.arguments]));
      const loop = [...equal.values()].find((group) => group.length > max);
      if (loop) return `${loop[0]?.name} was called ${loop.length} times with the same arguments`;
    }
    return null;
  },
});
