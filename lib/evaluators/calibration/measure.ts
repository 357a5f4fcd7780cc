import { filterOfQuery } from "@/lib/conversations/queries/from-query";
import { matching } from "@/lib/conversations/queries/where";
import { db, Prisma } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { beatsChance, correctedRate, type Share } from "@/lib/stats/correction";
import { wilson } from "@/lib/stats/proportion";
import type { Evaluator, Level } from "../schema";
import { getEvaluator } from "../store";
import { type Origins, originsOf } from "./origins";
import { isMet, type Met, pairsOf, scoredBy } from "./pairs";
import type { Calibration, CalibrationQuery, Rate } from "./schema";

function rateOf({ hits, count }: Share): Rate {
  return { hits, count, rate: count > 0 ? hits / count : null, interval: count > 0 ? wilson(hits, count) : null };
}

/** By the same rule as for the labelled items: a fail decides, then an error, then a pass. */
async function passRate(
  project: Project,
  evaluator: Evaluator,
  level: Level,
  query: string,
): Promise<Calibration["pass_rate"]> {
  const [{ hits, fails, errors }] = await db().$queryRaw<[{ hits: number; fails: number; errors: number }]>`
    SELECT count(*) FILTER (WHERE passed AND NOT erred)::int AS hits, count(*) FILTER (WHERE NOT passed)::int AS fails,
      count(*) FILTER (WHERE erred AND passed IS NOT FALSE)::int AS errors
    FROM (
      SELECT bool_and(s.passed) AS passed, bool_or(s.error IS NOT NULL) AS erred FROM scores s
      WHERE ${scoredBy(project, evaluator)}
        AND s.conversation_id IN (SELECT c.id FROM conversations c WHERE ${matching(project, filterOfQuery(query))})
      GROUP BY ${Prisma.raw(level === "conversation" ? "s.conversation_id" : "s.id")}) items`;
  return { ...rateOf({ hits, count: hits + fails }), errors };
}

function withholding(own: Rate, tpr: Rate, tnr: Rate, { byVerdict }: Origins): string | null {
  if (byVerdict > 0)
    return `The evaluator's own verdict picked ${byVerdict} of the labelled items, which skews both of its rates. Label a random sample in a queue, and calibrate on that queue.`;
  if (tpr.count === 0 || tnr.count === 0)
    return `People ${tpr.count === 0 ? "passed" : "failed"} none of the compared items, and both rates are needed.`;
  if (!beatsChance(tpr, tnr))
    return "These labels do not show the evaluator to be better than chance. Improve it, or label more items.";
  return own.count === 0 ? "The evaluator has passed or failed none of the conversations whose rate is wanted." : null;
}

function cautionsOf(
  {
    pass_rate: own,
    level,
    ...rates
  }: Pick<Calibration, "pass_rate" | "level" | "true_positive_rate" | "true_negative_rate">,
  origins: Origins,
): string[] {
  const { byHand, filtered, unblind } = origins;
  const [most, least] = [
    rates.true_positive_rate.interval?.high ?? 1,
    1 - (rates.true_negative_rate.interval?.high ?? 1),
  ];
  const impossible = own.interval !== null && (own.interval.low > most || own.interval.high < least);
  return [
    impossible && "No true rate would give this pass rate, so the labelled items are unlike the rest.",
    byHand > 0 && `Picked by hand and not at random: ${byHand} of the labelled items.`,
    filtered > 0 && `Drawn from a filtered list: ${filtered} of the labelled items. The rates may not hold outside it.`,
    unblind > 0 && `Labelled with other scores in view: ${unblind} of the items.`,
    own.errors > 0 && `Left out of the pass rate for an error: ${own.errors}. They may differ from the rest.`,
    level !== "conversation" && "Items of one conversation count as independent, so the intervals may be too narrow.",
  ].filter((caution) => caution !== false);
}

/** How an evaluator's verdicts compare with people's labels, and what that makes of its pass rate. */
export async function calibrate(project: Project, name: string, query: CalibrationQuery): Promise<Calibration> {
  const evaluator = await getEvaluator(project, name, query.version);
  const { level, pairs } = await pairsOf(project, evaluator, query);
  const met = pairs.filter(isMet);
  const decided = met.filter(({ human, verdict }) => human.passed !== null && verdict.passed !== null);
  const agreeing = (passed: boolean): Rate => {
    const own = decided.filter(({ human }) => human.passed === passed);
    return rateOf({ hits: own.filter(({ verdict }) => verdict.passed === passed).length, count: own.length });
  };
  const [tpr, tnr, own] = [agreeing(true), agreeing(false), await passRate(project, evaluator, level, query.query)];
  const rates = { level, true_positive_rate: tpr, true_negative_rate: tnr, pass_rate: own };
  const origins = await originsOf(project, name, decided, query.queue_id);
  const withheld = withholding(own, tpr, tnr, origins);
  const cells = groupBy(met, ({ human, verdict }) => JSON.stringify([human.label, verdict.label]));
  const agreed = pairs.filter(({ human }) => human);
  return {
    version: evaluator.version,
    compared: met.length,
    left_out: {
      tied: pairs.length - agreed.length,
      unscored: agreed.filter(({ verdict }) => verdict === null).length,
      errors: agreed.filter(({ verdict }) => verdict === "error").length,
      undecided: met.length - decided.length,
    },
    matrix: [...cells.values()].map((cell) => {
      const { human, verdict } = cell[0] as Met;
      return { human, evaluator: { label: verdict.label, passed: verdict.passed }, count: cell.length };
    }),
    ...rates,
    corrected: withheld ? null : correctedRate(own, tpr, tnr),
    withheld,
    cautions: withheld ? [] : cautionsOf(rates, origins),
  };
}
