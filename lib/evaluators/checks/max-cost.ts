import { z } from "zod";
import { isBilled } from "@/lib/conversations/content";
import { numberSchema } from "@/lib/json/schema";
import { sum } from "@/lib/stats/interval";
import { spentIn } from "../item";
import { defineCheck, WHOLE_TURNS } from "./check";

export const maxCost = defineCheck({
  type: "max_cost",
  title: "Cost limit",
  about: "Its model calls cost at most this much. An unknown price is an error, not a pass.",
  levels: WHOLE_TURNS,
  settings: z.object({
    max: numberSchema.refine((max) => max >= 0, "Cannot be negative").meta({ title: "Most US dollars" }),
  }),
  run(item, _inputs, { max }) {
    const calls = spentIn(item).filter(isBilled);
    if (calls.length === 0) return { skip: "No usage is recorded" };
    // Rounded, since in doubles 0.1 + 0.2 is above 0.3.
    const known = Number(sum(calls.map(({ cost }) => cost ?? 0)).toPrecision(12));
    if (known > max) return `It cost $${Number(known.toPrecision(4))}, and the limit is $${max}`;
    const unpriced = calls.find(({ cost }) => cost === undefined);
    if (unpriced) throw new Error(`The cost of a call to ${unpriced.model_name ?? "a model"} is unknown`);
    return null;
  },
});
