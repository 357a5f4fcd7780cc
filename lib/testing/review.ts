import type { Conversation } from "@/lib/conversations/schema";
import type { Project } from "@/lib/projects/schema";
import { draw } from "@/lib/review/draw";
import { createQueue } from "@/lib/review/fills";
import { saveReview } from "@/lib/review/save";
import { drawInputSchema, newQueueSchema, type Review, reviewInputSchema } from "@/lib/review/schema";
import type { ScoreFilter } from "@/lib/scores/filter";
import { listScores } from "@/lib/scores/queries/list";
import { saveScore } from "@/lib/scores/save";
import { type Score, scoreInputSchema } from "@/lib/scores/schema";
import { userNamed } from "@/lib/users/store";
import { conversationsIn, deliver, projectNamed } from "./ingest";
import { modelSpan, say } from "./spans";

/** A project with this many conversations of one question each, oldest first. */
export async function projectWith(
  name: string,
  count: number,
): Promise<{ project: Project; conversations: Conversation[] }> {
  const spans = Array.from({ length: count }, (_, n) =>
    modelSpan({
      trace: `${name} ${n}`,
      id: `${name} ${n}`,
      at: n * 1000,
      session: `chat-${n}`,
      history: [say.user(`Question ${n}`)],
      reply: say.reply(`Answer ${n}`),
    }),
  );
  await deliver(name, spans);
  return { project: await projectNamed(name), conversations: await conversationsIn(name) };
}

export function as(name: string, project: Project): Project {
  return { ...project, viewer: userNamed(name) };
}

export function give(project: Project, score: object): Promise<Score> {
  return saveScore(project, scoreInputSchema.parse(score));
}

/** Oldest first. */
export async function scoresIn(project: Project, filter: ScoreFilter = {}): Promise<Score[]> {
  return (await listScores(project, { ...filter, limit: 1000 })).data.reverse();
}

/** A queue of everything unless `settings` has a fill. */
export function queueIn(project: Project, settings: object = {}): Promise<string> {
  const { fill, ...queue } = newQueueSchema.parse({ name: "Review", fill: { method: "filter" }, ...settings });
  return createQueue(project, queue, fill);
}

/** The conversations that the reviewer now holds. */
export async function drawIds(project: Project, queue: string, input: object = {}): Promise<string[]> {
  return (await draw(project, queue, drawInputSchema.parse(input))).reviews.map((review) => review.conversation_id);
}

export function review(project: Project, queue: string, conversation: string, input: object): Promise<Review> {
  return saveReview(project, queue, conversation, reviewInputSchema.parse(input));
}

export function overall(label: string, form: object = {}): object {
  return { state: "answered", form: { answers: { overall: { label } }, ...form } };
}
