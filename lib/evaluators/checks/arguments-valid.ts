import { z } from "zod";
import { isJsonObject } from "@/lib/json/exact";
import { decoded } from "../compare";
import { callsIn, toolsFor } from "../item";
import { violation } from "../json-schema";
import { defineCheck } from "./check";

export const argumentsValid = defineCheck({
  type: "arguments_valid",
  title: "Arguments valid",
  about: "Each call names a tool that was on offer, with arguments that fit the tool's schema.",
  settings: z.object({}),
  run(item) {
    const calls = callsIn(item);
    if (calls.length === 0) return { skip: "No tool was called" };
    if (toolsFor(item).length === 0) return { skip: "The conversation records no tool definitions" };
    let checked = 0;
    for (const step of calls) {
      const { name, arguments: given } = step.tool_call;
      const tool = toolsFor(item, step).find((offered) => offered.name === name);
      if (!tool) return `${name} is not among the tools on offer`;
      const schema = decoded(tool.parameters ?? null);
      if (!isJsonObject(schema)) continue;
      // Providers send a call without arguments as empty text or as null.
      const wrong = violation(schema, given === "" ? {} : (given ?? {}));
      if (wrong) return `The arguments of ${name} do not fit: ${wrong}`;
      checked++;
    }
    return checked > 0 ? null : { skip: "No schema is recorded for the tools that were called" };
  },
});
