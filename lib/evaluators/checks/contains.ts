import { z } from "zod";
import { folded, quoted } from "../compare";
import { defineCheck, fixedText, toggle } from "./check";

export const contains = defineCheck({
  type: "contains",
  title: "Contains",
  about: "The output holds the expected text, or each of a list of texts.",
  inputs: { output: "output", expected: "expected.output" },
  settings: z.object({
    expected: fixedText,
    ignore_case: toggle("Ignore letter case"),
    absent: toggle("Pass when it is absent instead"),
  }),
  run(_item, { output, expected }, { ignore_case, absent }) {
    const texts = (Array.isArray(expected) ? expected : [expected]).filter((text) => folded(text, false) !== "");
    if (texts.length === 0) return { skip: "The expected text is empty" };
    const whole = folded(output, ignore_case);
    const wrong = texts.find((text) => whole.includes(folded(text, ignore_case)) === absent);
    return wrong === undefined ? null : `The output ${absent ? "holds" : "lacks"} ${quoted(wrong)}`;
  },
});
