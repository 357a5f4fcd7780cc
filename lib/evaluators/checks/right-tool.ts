import { z } from "zod";
import { distinct } from "@/lib/lists/group";
import { expectedCalls, toolsInWords } from "../expected-calls";
import { callsIn } from "../item";
import { defineCheck, fixedTools, toggle } from "./check";

export const rightTool = defineCheck({
  type: "right_tool",
  title: "Right tool",
  about: "The expected tools were called, and no others. Order and repeats do not count.",
  inputs: { expected: "expected.tool_calls" },
  settings: z.object({ expected: fixedTools, allow_others: toggle("Allow other tools beside the expected ones") }),
  run(item, { expected }, { allow_others }) {
    const wanted = distinct(expectedCalls(expected).map(({ name }) => name));
    const called = distinct(callsIn(item).map(({ tool_call }) => tool_call.name));
    const noneMissing = item.step !== undefined || wanted.every((name) => called.includes(name));
    const mayAdd = allow_others && !item.step && wanted.length > 0;
    const noneAdded = mayAdd || called.every((name) => wanted.includes(name));
    return noneMissing && noneAdded ? null : `Expected ${toolsInWords(wanted)}, and it called ${toolsInWords(called)}`;
  },
});
