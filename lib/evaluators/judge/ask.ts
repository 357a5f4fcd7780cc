import type { JsonObject } from "@/lib/json/exact";
import { callModel } from "@/lib/models/call";
import type { ChatRequest } from "@/lib/models/chat";
import type { Project } from "@/lib/projects/schema";
import type { Scoring } from "@/lib/scores/save";
import { clean } from "@/lib/text/clean";
import { fingerprint } from "@/lib/text/hash";
import type { Judge } from "../schema";
import { readReply } from "./reply";
import { shorten } from "./trajectory";

const MAX_KEPT = 50_000;

export type Verdict = Pick<Scoring, "label" | "value" | "passed" | "explanation" | "error" | "meta">;

/** Kept with a judge's score, to tell that asking again would be asking the same. */
export function questionId({ messages }: ChatRequest): string {
  return fingerprint(JSON.stringify(messages));
}

function passes({ direction, threshold }: Judge, value: number | null): boolean | null {
  if (value === null || threshold === null) return null;
  return direction === "higher" ? value >= threshold : value <= threshold;
}

export async function askJudge(
  project: Project,
  judge: Judge,
  { request, shortened }: { request: ChatRequest; shortened: boolean },
  signal: AbortSignal,
): Promise<Verdict> {
  const { text, cost, usage, finish_reason } = await callModel(project, request, signal);
  const meta: JsonObject = {
    model: judge.model,
    cost,
    input_tokens: usage.input_tokens ?? null,
    output_tokens: usage.output_tokens ?? null,
    question: questionId(request),
    ...(shortened && { shortened }),
  };
  try {
    const { label, value, explanation } = readReply(text, judge.choices);
    return { label, value, passed: passes(judge, value), explanation: clean(explanation, MAX_KEPT), meta };
  } catch (error) {
    const cause = finish_reason === "length" ? ". It ran into its limit of tokens" : "";
    return { error: (error as Error).message + cause, meta: { ...meta, raw_reply: shorten(text, MAX_KEPT) } };
  }
}
