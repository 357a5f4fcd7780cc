import { expect, test } from "vitest";
import { useServer } from "@/e2e/support/client";
import { modelSpan, say, spanIdOf, traceIdOf } from "@/lib/testing/spans";

const client = useServer({ env: { TOOLMARK_IDLE_SECONDS: "0" } });

async function send(project, path, body, headers = {}, method = "POST") {
  const response = await fetch(client.projectUrl(project) + path, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

const call = (session) =>
  modelSpan({ trace: session, id: session, session, history: [say.user("Hi")], reply: say.reply("Hello") });

test("an app scores a session, a trace and a span in a project that does not exist yet", async () => {
  for (const target of [{ session_id: "s" }, { trace_id: traceIdOf("s") }, { span_id: spanIdOf("s") }]) {
    const sent = { ...target, name: "thumbs", value: 1, source: "user", label: null, conversation_id: null };
    expect(await send("app", "/scores", sent)).toMatchObject({ status: 200, data: { ...sent, author: null, key: "" } });
  }
  await client.deliver("app", [call("s")]);
  const [{ id }] = await client.conversations("app");
  const page = await client.get("app", `/scores?conversation_id=${id}&name=thumbs&limit=2`);
  expect(page).toMatchObject({ total: 3, data: [{ conversation_id: id }, { conversation_id: id }] });
  expect((await client.get("app", `/scores?cursor=${page.next_cursor}`)).data).toHaveLength(1);
});

test.each([
  [{ name: "n", value: 1 }, 400, "Name the target"],
  [{ session_id: "s", name: "n" }, 400, "Give a label"],
  [{ session_id: "s", value: 1 }, 400, "name:"],
  [{ session_id: "s", name: "n", value: "high" }, 400, "value:"],
  [{ session_id: "s", name: "n", value: 1, source: "robot" }, 400, "source:"],
  [{ trace_id: "xyz", name: "n", value: 1 }, 400, "trace_id: Expected 32 hex digits"],
  [{ conversation_id: "nope", name: "n", value: 1 }, 404, "There is no conversation nope"],
])("%j is refused", async (score, status, message) => {
  expect(await send("refusals", "/scores", score)).toMatchObject({
    status,
    error: { message: expect.stringContaining(message) },
  });
});

test("a continuous queue fills by itself, and a program reviews it under a name in any script", async () => {
  const { data: queue } = await send("live", "/queues", { name: "New", fill: { method: "continuous" } });
  await client.deliver("live", [call("fresh")]);
  await expect.poll(async () => (await client.get("live", `/queues/${queue.id}`)).data.progress.items).toBe(1);
  const reviewer = { "x-toolmark-reviewer": encodeURIComponent("審査員") };
  const [{ conversation_id }] = (await send("live", `/queues/${queue.id}/draw`, {}, reviewer)).data.reviews;
  const answer = { state: "answered", form: { answers: { overall: { label: "pass" } } } };
  expect(await send("live", `/queues/${queue.id}/items/${conversation_id}`, answer, reviewer, "PUT")).toMatchObject({
    status: 200,
  });
  expect((await client.get("live", "/scores")).data).toMatchObject([
    { author: "審査員", sampling: { method: "continuous", rate: 1 } },
  ]);
  expect(await send("app", `/queues/${queue.id}/draw`, {}, reviewer)).toMatchObject({ status: 404 });
});
