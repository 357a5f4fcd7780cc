import type { Whole } from "@/lib/conversations/queries/whole";
import { pacer } from "@/lib/jobs/pace";
import { distinct } from "@/lib/lists/group";
import { describeModel } from "@/lib/models/lookup";
import type { Project } from "@/lib/projects/schema";
import { sum } from "@/lib/stats/interval";
import { type Item, itemsOf } from "../item";
import { judgeRequest } from "../judge/request";
import { isJudge, type Judge } from "../schema";
import { getEvaluator } from "../store";
import { conversationsById } from "../subjects";
import type { Estimate, EvaluationInput } from "./schema";
import { select } from "./selection";

const SAMPLE = 50;
const CHARACTERS_A_TOKEN = 4;
const REPLY_TOKENS = 150;

/** Null where no call would be made. */
function promptTokens(judge: Judge, item: Item): number | null {
  try {
    const asked = judgeRequest(judge, item);
    return "skip" in asked
      ? null
      : sum(asked.request.messages.map(({ content }) => content.length)) / CHARACTERS_A_TOKEN;
  } catch {
    return null;
  }
}

/** From the prompts of a random few of the conversations. Online, it is what the same share of past ones would cost. */
export async function estimate(project: Project, input: EvaluationInput): Promise<Estimate> {
  const { rate, size = SAMPLE, seed = 0 } = input;
  const { ids, sampling } = await select(project, { ...input, rate: undefined, size: Math.min(size, SAMPLE), seed });
  const count = Math.round(Math.min(sampling.population ?? 0, input.size ?? Number.POSITIVE_INFINITY) * (rate ?? 1));
  const evaluators = await Promise.all(distinct(input.evaluators).map((name) => getEvaluator(project, name)));
  const judges: Estimate["judges"] = [];
  const sample: Whole[] = [];
  if (evaluators.some(isJudge)) for await (const one of conversationsById(project, ids)) sample.push(one);
  const pace = pacer();
  for (const judge of evaluators.filter(isJudge)) {
    const model = await describeModel(project, judge.model);
    const prompts: number[] = [];
    for (const item of sample.flatMap((conversation) => itemsOf({ conversation }, judge.level, judge.tool))) {
      if (pace.due()) await pace.pause();
      const tokens = promptTokens(judge, item);
      if (tokens !== null) prompts.push(Math.round(tokens));
    }
    const scale = count / (sample.length || 1);
    const calls = Math.round(prompts.length * scale);
    // Call by call, since a price can depend on the length of one prompt.
    const costOf = (input_tokens: number): number | null => model.cost({ input_tokens, output_tokens: REPLY_TOKENS });
    judges.push({
      name: judge.name,
      model: judge.model,
      calls,
      input_tokens: Math.round(sum(prompts) * scale),
      output_tokens: calls * REPLY_TOKENS,
      cost: costOf(1) === null ? null : sum(prompts.map((tokens) => costOf(tokens) ?? 0)) * scale,
    });
  }
  return { conversations: count, judges };
}
