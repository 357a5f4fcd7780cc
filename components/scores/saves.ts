import { withQuery } from "@/components/api/client";
import type { ProjectPaths } from "@/components/api/use-project";
import type { Save } from "@/components/outbox/outbox";
import { spanKey } from "@/components/waterfall/span-key";
import type { JsonObject } from "@/lib/json/exact";
import type { Answer } from "@/lib/rubrics/answers";
import { SETTLED } from "@/lib/scores/names";
import type { Correction, Score } from "@/lib/scores/schema";
import { correctionText, nameInWords } from "./words";

export type Target = Partial<
  Pick<Score, "conversation_id" | "message_id" | "step_id" | "trace_id" | "span_id" | "session_id" | "quote">
>;
export type Content = Answer & { correction?: Correction | null; rubric_version?: number | null | undefined };
export type Saver = { project: ProjectPaths; reviewer: string };

export function targetOf({
  conversation_id,
  message_id,
  step_id,
  trace_id,
  span_id,
  session_id,
  quote,
}: Score): Target {
  return { conversation_id, message_id, step_id, trace_id, span_id, session_id, quote };
}

/** The conversation at the marked message or step, or the trace at the marked span. */
export function hrefOfTarget({ href }: ProjectPaths, target: Target): string {
  const { conversation_id: conversation, trace_id, span_id } = target;
  const span = trace_id && span_id ? spanKey({ trace_id, span_id }) : null;
  if (conversation)
    return withQuery(`${href}/conversations/${conversation}`, { at: target.step_id ?? target.message_id, span });
  return trace_id ? withQuery(`${href}/traces/${trace_id}`, { span: span_id }) : `${href}/review/scores`;
}

export function hrefOfScore(project: ProjectPaths, score: Score): string {
  return hrefOfTarget(project, score.detached ? { conversation_id: score.conversation_id } : score);
}

function about(
  { project, reviewer }: Saver,
  target: Target,
  name: string,
  key: string,
): Pick<Save, "slot" | "reviewer" | "title" | "href"> {
  const place =
    target.span_id ?? target.trace_id ?? `${target.conversation_id} ${target.step_id ?? target.message_id ?? ""}`;
  const slot = JSON.stringify([project.name, reviewer, place, name, key]);
  return {
    slot,
    reviewer,
    title: `your ${key === SETTLED ? "settled label" : nameInWords(name)}`,
    href: hrefOfTarget(project, target),
  };
}

/** `version` is that of the score which the person was looking at, or 0 if there was none. */
export function scoreSave(
  saver: Saver,
  target: Target,
  name: string,
  key: string,
  content: Content,
  version: number,
): Save {
  const { label, labels, value, explanation, correction } = content;
  const text = [label ?? labels?.join(", ") ?? value, correction && correctionText(correction), explanation]
    .filter((part) => part || part === 0)
    .join("\n");
  const body = { ...target, name, key, ...content } as JsonObject;
  return {
    ...about(saver, target, name, key),
    url: `${saver.project.api}/scores`,
    method: "POST",
    body,
    version,
    text,
  };
}

export function scoreDeletion(saver: Saver, score: Score): Save {
  const { title, ...rest } = about(saver, score, score.name, score.key);
  const url = `${saver.project.api}/scores/${score.id}`;
  return { ...rest, title: `deleting ${title}`, url, method: "DELETE", version: score.version, text: "" };
}
