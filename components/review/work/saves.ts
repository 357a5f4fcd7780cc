import type { ProjectPaths } from "@/components/api/use-project";
import type { Entry, Save } from "@/components/outbox/outbox";
import type { Saver } from "@/components/scores/saves";
import { nameInWords } from "@/components/scores/words";
import type { JsonObject } from "@/lib/json/exact";
import { EMPTY_FORM } from "@/lib/review/form";
import type { Form, Review } from "@/lib/review/schema";

/** Made anew on each load, so that a duplicated tab is another writer. */
const WRITER = Math.random().toString(36).slice(2);
let sequence = 0;

export function queueUrl({ api }: ProjectPaths, queueId: string): string {
  return `${api}/queues/${queueId}`;
}

function formText({ answers, failure_modes, note }: Form): string {
  const given = Object.entries(answers).map(
    ([name, { label, labels, value, explanation }]) =>
      `${nameInWords(name)}: ${label ?? labels?.join(", ") ?? value ?? explanation ?? ""}`,
  );
  return [...given, ...failure_modes, note].filter(Boolean).join("\n");
}

export function reviewSave(
  { project, reviewer }: Saver,
  queueId: string,
  review: Review,
  lastMessageId?: string,
): Save {
  const { conversation_id: id, state, version } = review;
  const form = review.form ?? EMPTY_FORM;
  const url = `${queueUrl(project, queueId)}/items/${id}`;
  return {
    slot: `${reviewer} ${url}`,
    url,
    method: "PUT",
    body: { state, form, writer: WRITER, sequence: ++sequence, last_message_id: lastMessageId ?? null } as JsonObject,
    version,
    reviewer,
    title: { open: "your draft", answered: "your answer", skipped: "your skip" }[state],
    text: formText(form),
    href: `${project.href}/conversations/${id}`,
  };
}

/** The conversations of this queue that some of these saves are about. */
export function conversationsOf(entries: Entry[], url: string): string[] {
  const prefix = `${url}/items/`;
  return entries.flatMap((entry) => (entry.url.startsWith(prefix) ? entry.url.slice(prefix.length) : []));
}
