import { expect, type Page } from "@playwright/test";
import type { Server } from "../support/server";
import { projectUrl } from "./harness";
import { LOOKUP, START, sendChats } from "./traced-agent";

export function apiOf(server: Server, project: string) {
  return async (path: string, body?: object, method = body ? "POST" : "GET") => {
    const response = await fetch(`${server.url}/api/v1/projects/${project}${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const reply = await response.json();
    if (!response.ok) throw new Error(reply.error.message);
    return reply.data;
  };
}

/** The newest is "Request 1", so a queue of all of them runs 1, 2, 3. */
export function sendRequests(server: Server, project: string, count: number): Promise<void> {
  const chat = (_: unknown, n: number) => ({
    session: `chat-${n + 1}`,
    start: START - n * 60_000,
    exchanges: [{ user: `Request ${n + 1}.`, tools: [LOOKUP], reply: "It has shipped." }],
  });
  return sendChats(server, project, Array.from({ length: count }, chat));
}

/** Makes a queue of new conversations, and gives the address at which it is reviewed. */
export async function queueOf(server: Server, project: string, count: number, settings: object = {}): Promise<string> {
  await sendRequests(server, project, count);
  const { id } = await apiOf(server, project)("/queues", { name: "Batch", fill: { method: "filter" }, ...settings });
  return projectUrl(server, project, `review/queues/${id}/work`);
}

export async function giveName(page: Page, name: string): Promise<void> {
  await expect(page.getByRole("textbox", { name: "Your name" })).toBeFocused();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
}

export function expectRequest(page: Page, n: number): Promise<void> {
  return expect(page.getByRole("region", { name: "Transcript" })).toContainText(`Request ${n}.`);
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Scores as short lines, in a fixed order. */
export async function scoreLines(server: Server, project: string, query = ""): Promise<string[]> {
  const scores = await apiOf(server, project)(`/scores?limit=1000&${query}`);
  return scores
    .map((s) =>
      [s.opening, s.author, s.name, s.key === "settled" && s.key, s.label ?? s.labels.join("+"), s.explanation]
        .filter(Boolean)
        .join(" "),
    )
    .sort();
}
