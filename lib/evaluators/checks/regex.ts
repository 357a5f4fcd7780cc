import { z } from "zod";
import { textOf } from "@/lib/json/fields";
import { findsPattern } from "../pattern";
import { defineCheck, toggle, usable } from "./check";

export const regex = defineCheck({
  type: "regex",
  title: "Regular expression",
  about: "Some part of the output matches a pattern.",
  inputs: { output: "output" },
  settings: z.object({
    pattern: z
      .string()
      .min(1)
      .max(2000)
      .superRefine(usable((pattern) => findsPattern(pattern, "")))
      .meta({ title: "Pattern", description: "RE2 syntax, so without lookaround or backreferences" }),
    ignore_case: toggle("Ignore letter case"),
    absent: toggle("Pass when nothing matches instead"),
  }),
  run(_item, { output }, { pattern, ignore_case, absent }) {
    const matches = findsPattern(ignore_case ? `(?i)${pattern}` : pattern, textOf(output) ?? "");
    return matches === absent ? `The output ${matches ? "matches" : "does not match"} /${pattern}/` : null;
  },
});
