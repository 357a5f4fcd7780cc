import { expect, test } from "vitest";
import { useDatabase } from "@/lib/testing/database";
import { conversationsIn, deliver } from "@/lib/testing/ingest";
import { as, give, overall, projectWith, queueIn, review, scoresIn } from "@/lib/testing/review";
import { modelSpan, say } from "@/lib/testing/spans";
import { sweepFills } from "./continuous";
import { endFill, fillQueue } from "./fills";
import { listItems } from "./queries/items";
import { describeQueue, listQueues } from "./queries/queues";
import { deleteQueue } from "./queues";
import { fillInputSchema } from "./schema";

useDatabase();

const itemsOf = async (project, queue) =>
  (await listItems(project, queue, { limit: 1000 })).data.map((item) => item.conversation_id);

test("a sample is the same under one seed, and is recorded", async () => {
  const { project, conversations } = await projectWith("samples", 40);
  const sample = (name, seed, size = 10) => queueIn(project, { name, fill: { method: "sample", size, seed } });
  const queues = [await sample("a", 1), await sample("b", 1), await sample("c", 2), await sample("d", 1, 99)];
  const [a, b, c, all] = await Promise.all(queues.map((queue) => itemsOf(project, queue)));
  expect(a).toHaveLength(10);
  expect(b).toEqual(a);
  expect(c).not.toEqual(a);
  expect(all.slice(0, 10)).toEqual(a);
  expect(all.toSorted()).toEqual(conversations.map(({ id }) => id).sort());
  expect((await describeQueue(project, queues[0])).fills).toMatchObject([
    { items: 10, sampling: { method: "sample", population: 40, size: 10, seed: 1 } },
  ]);
});

test("a conversation joins a queue once, a bad fill makes no queue, and scores outlive theirs", async () => {
  const { project, conversations } = await projectWith("fills", 12);
  const [first, second] = conversations.map(({ id }) => id);
  for (const query of ["tool=none", "min_cost=x"])
    await expect(queueIn(project, { fill: { method: "filter", query } })).rejects.toMatchObject({ status: 400 });
  expect(await listQueues(project)).toEqual([]);
  const queue = await queueIn(project, { fill: { method: "selection", query: `id=${first}&id=${second}` } });
  const fill = await fillQueue(project, queue, fillInputSchema.parse({ method: "filter", query: "q=Question+1" }));
  expect((await describeQueue(project, queue)).fills.map(({ items }) => items)).toEqual([2, 2]);
  await review(as("A", project), queue, conversations[10].id, overall("pass"));
  expect(await endFill(project, queue, fill, false)).toBe(1);
  await deleteQueue(project, queue);
  expect(await scoresIn(project)).toMatchObject([{ sampling: { method: "filter", query: "q=Question+1" } }]);
});

test("a continuous fill takes its share of new conversations once they are idle, also those that match later", async () => {
  const { project } = await projectWith("live", 3);
  const continuous = (name, fill) => queueIn(project, { name, fill: { method: "continuous", ...fill } });
  const [all, some, unhappy] = [
    await continuous("all"),
    await continuous("some", { rate: 0.25, seed: 3 }),
    await continuous("unhappy", { query: "score=thumbs%3C1" }),
  ];
  const arrive = (from, count) =>
    deliver(
      "live",
      Array.from({ length: count }, (_, n) =>
        modelSpan({
          trace: `new ${from + n}`,
          id: "s",
          session: `new ${from + n}`,
          history: [say.user("Hi")],
          reply: say.reply("Hello"),
        }),
      ),
    );
  await arrive(0, 200);
  await sweepFills(300);
  expect(await itemsOf(project, all)).toEqual([]);
  await sweepFills(0);
  await give(project, { session_id: "new 7", name: "thumbs", source: "user", value: 0 });
  await sweepFills(0);
  expect(await itemsOf(project, all)).toHaveLength(200);
  expect(Math.abs((await itemsOf(project, some)).length - 50)).toBeLessThan(15);
  expect(await itemsOf(project, unhappy)).toEqual([(await conversationsIn("live", { session_id: "new 7" }))[0].id]);

  await endFill(project, all, (await describeQueue(project, all)).fills[0].id, true);
  await arrive(200, 1);
  await sweepFills(0);
  expect(await itemsOf(project, all)).toHaveLength(200);
});
