import { z } from "zod";
import { canonical, decoded, folded, quoted } from "../compare";
import { defineCheck, fixedText, toggle } from "./check";

export const exact = defineCheck({
  type: "exact",
  title: "Exact match",
  about: "The output equals the expected value, apart from space around it.",
  inputs: { output: "output", expected: "expected.output" },
  settings: z.object({ expected: fixedText, ignore_case: toggle("Ignore letter case") }),
  run(_item, { output, expected }, { ignore_case }) {
    const texts = [output, expected].map((value) => folded(value, ignore_case).trim());
    // Two texts are compared as text unless they are objects or lists, so that the version 1.10 is not 1.1.
    const asJson = typeof output !== "string" || typeof expected !== "string" || /^[[{]/.test(texts[1] ?? "");
    const [got, wanted] = asJson ? texts.map((text) => canonical(decoded(text))) : texts;
    return got === wanted ? null : `Expected ${quoted(expected)}, and got ${quoted(output)}`;
  },
});
