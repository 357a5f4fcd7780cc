import { isApiError } from "@/lib/api/errors";
import { messagesOf } from "@/lib/conversations/queries/messages";
import { sessionKey } from "@/lib/conversations/row";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { createQueue } from "@/lib/review/fills";
import { listItems } from "@/lib/review/queries/items";
import { writeReview } from "@/lib/review/save";
import { newQueueSchema } from "@/lib/review/schema";
import { changeScores } from "@/lib/scores/lock";
import { saveScores } from "@/lib/scores/save";
import { random } from "@/lib/stats/random";
import { userNamed } from "@/lib/users/store";
import { SEED } from "./conversations";
import { scriptedForm, scriptedThumbs } from "./opinions";
import type { Played } from "./play";

const QUEUE = newQueueSchema.parse({
  name: "Weekly sample (scripted)",
  instructions: "A script gave the answers so far, in the place of two reviewers. The rest are yours to try.",
  rubrics: ["overall", "tool_selection"],
  answers_per_item: 2,
  fill: { method: "sample", query: "meta=scripted%3Dtrue", size: 160, seed: SEED },
});
/** How many of the first items each has answered: half of all that the queue wants. */
const ANSWERED = { "Scripted reviewer A": 86, "Scripted reviewer B": 74 };
const SCRIPTED = { scripted: true };

/** Adds customers' thumbs and a half-finished queue to the assembled demo. Doing it again changes nothing. */
export async function loadDemoReview(project: Project, played: Played[], signal: AbortSignal): Promise<void> {
  const r = random(SEED, -1);
  const thumbs = played.flatMap((one) => {
    const label = scriptedThumbs(one, r);
    const { sessionId: session_id, userId: author } = one.plan;
    return label
      ? {
          session_id,
          author,
          name: "thumbs",
          source: "user" as const,
          label,
          value: Number(label === "up"),
          meta: SCRIPTED,
        }
      : [];
  });
  await changeScores(project, (tx) => saveScores(tx, project, thumbs));

  const made = await db().queue.findFirst({ where: { projectId: project.id, name: QUEUE.name } });
  const queueId = made?.id ?? (await createQueue(project, QUEUE, QUEUE.fill));
  const scripts = new Map(played.map((one) => [sessionKey(project.name, one.plan.sessionId), one]));
  const { data: items } = await listItems(project, queueId, { limit: Math.max(...Object.values(ANSWERED)) });
  const messages = await messagesOf(
    db(),
    items.map((item) => item.conversation_id),
  );
  for (const [name, count] of Object.entries(ANSWERED)) {
    const reviewer = { ...project, viewer: userNamed(name) };
    for (const { conversation_id: id, answered_by: answeredBy } of items.slice(0, count)) {
      signal.throwIfAborted();
      const script = scripts.get(id);
      const form = script && scriptedForm(script, messages.get(id) ?? [], r);
      if (!form || answeredBy.includes(name)) continue;
      const answer = { state: "answered", form, sequence: 0 } as const;
      // A person may have taken the item, or changed the queue, since an earlier load.
      await changeScores(project, (tx) => writeReview(tx, reviewer, queueId, id, answer, SCRIPTED)).catch(
        (error: unknown) => {
          if (!isApiError(error)) throw error;
        },
      );
    }
  }
}
