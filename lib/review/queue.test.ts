import { expect, test } from "vitest";
import { filterSchema } from "@/lib/conversations/filter";
import { listConversations } from "@/lib/conversations/queries/list";
import { db } from "@/lib/db/client";
import { exportScores } from "@/lib/scores/export";
import { historyOf } from "@/lib/scores/queries/history";
import { hidingQueues } from "@/lib/scores/queries/list";
import { scoreNames } from "@/lib/scores/queries/names";
import { useDatabase } from "@/lib/testing/database";
import { as, drawIds, give, overall, projectWith, queueIn, review, scoresIn } from "@/lib/testing/review";
import { measureAgreement } from "./agreement/measure";
import { draw } from "./draw";
import { listFailureModes } from "./failure-modes";
import { listItems } from "./queries/items";
import { describeQueue } from "./queries/queues";
import { drawInputSchema } from "./schema";

useDatabase();

const expireLeases = () =>
  db().$executeRaw`UPDATE reviews SET leased_until = now() - interval '1 second' WHERE leased_until IS NOT NULL`;

test("ten reviewers drawing at once give each item exactly N answers", async () => {
  const { project } = await projectWith("crowd", 30);
  const queue = await queueIn(project, { answers_per_item: 3 });
  const work = async (_, n) => {
    const reviewer = as(`R${n}`, project);
    for (
      let held = await drawIds(reviewer, queue, { count: 3 });
      held.length > 0;
      held = await drawIds(reviewer, queue, { count: 3 })
    ) {
      await review(reviewer, queue, held[0], overall("pass"));
    }
  };
  await Promise.all(Array.from({ length: 10 }, work));
  const { data: items } = await listItems(project, queue, { limit: 100 });
  expect(items.map(({ answered_by }) => new Set(answered_by).size)).toEqual(Array(30).fill(3));
  expect(await scoresIn(project)).toHaveLength(90);
  expect((await describeQueue(project, queue)).progress).toMatchObject({
    items: 30,
    complete: 30,
    answers: 90,
    wanted: 90,
    left: 0,
  });
});

test("a lease keeps others off until it ends, and a late answer is still kept", async () => {
  const { project } = await projectWith("leases", 2);
  const [ana, ben, queue] = [as("A", project), as("B", project), await queueIn(project)];
  const [first, second] = await drawIds(ana, queue, { count: 2 });
  expect(await draw(ben, queue, drawInputSchema.parse({}))).toMatchObject({ reviews: [], progress: { left: 2 } });
  await expect(review(ben, queue, first, overall("pass"))).rejects.toMatchObject({ status: 409 });
  expect(await drawIds(ana, queue, { keep: [second] })).toEqual([second]);
  expect(await drawIds(ben, queue, { count: 2 })).toEqual([first]);
  await expireLeases();
  await review(ben, queue, second, overall("fail"));
  await review(ana, queue, second, overall("pass"));
  expect((await scoresIn(project)).map(({ author, label }) => author + label)).toEqual(["Bfail", "Apass"]);
  expect((await describeQueue(project, queue)).progress).toMatchObject({ complete: 1, answers: 1 });
});

test("a draft comes back first, a skip passes the item on, and undo takes an answer back", async () => {
  const { project } = await projectWith("moves", 3);
  const [ana, ben, queue] = [as("A", project), as("B", project), await queueIn(project)];
  const [first, second, third] = await drawIds(ana, queue, { count: 3 });
  await review(ana, queue, third, { state: "open", form: { note: "Half" } });
  await drawIds(ana, queue, { count: 0 });
  expect((await draw(ana, queue, drawInputSchema.parse({}))).reviews).toMatchObject([
    { conversation_id: third, form: { note: "Half" }, version: 1 },
  ]);
  await review(ana, queue, first, { state: "skipped" });
  expect(await drawIds(ana, queue, { count: 3 })).toEqual([third, second]);
  expect(await drawIds(ben, queue, { count: 3 })).toEqual([first]);
  await drawIds(ben, queue, { count: 0 });
  expect(await drawIds(ana, queue, { count: 3, skipped: true })).toContain(first);

  await give(ana, { conversation_id: second, name: "note", explanation: "Written in place" });
  await review(ana, queue, second, overall("fail", { note: "From the queue", failure_modes: ["Loop"] }));
  expect(await scoresIn(project, { name: "overall" })).toMatchObject([
    { queue_id: queue, blind: true, rubric_version: 1, sampling: { method: "filter", population: 3 } },
  ]);
  await review(ana, queue, second, { state: "open" });
  expect(await scoresIn(project)).toMatchObject([{ explanation: "Written in place", queue_id: null }]);
  expect((await describeQueue(ana, queue)).progress).toMatchObject({ answers: 0, answered: 0, left: 3 });
  expect(await drawIds(ben, queue)).toEqual([]);
});

test("a stale tab is refused, a tab's own saves never are, and one sent twice counts once", async () => {
  const { project } = await projectWith("tabs", 1);
  const [ana, queue] = [as("A", project), await queueIn(project)];
  const [id] = await drawIds(ana, queue);
  const save = (writer, sequence, input) => review(ana, queue, id, { ...input, writer, sequence, version: 0 });
  const draft = { state: "open", form: { note: "Draft" } };
  await save("one", 1, draft);
  await save("one", 2, overall("pass"));
  expect(await save("one", 1, draft)).toMatchObject({ state: "answered", version: 2 });
  await expect(save("two", 1, overall("fail"))).rejects.toMatchObject({
    status: 409,
    details: { current: { version: 2 } },
  });
  expect(await scoresIn(project)).toMatchObject([{ label: "pass", version: 1 }]);
});

test("an answer must be whole and fit its rubrics, or nothing of it is kept", async () => {
  const { project } = await projectWith("whole", 1);
  const [ana, queue] = [as("A", project), await queueIn(project, { rubrics: ["overall", "tool_selection"] })];
  const [id] = await drawIds(ana, queue);
  await expect(review(ana, queue, id, overall("pass"))).rejects.toThrow("This queue also asks: Were the tools");
  const answers = { overall: { label: "pass" }, tool_selection: { label: "maybe" } };
  await expect(review(ana, queue, id, overall("pass", { answers }))).rejects.toThrow("Expected one of: yes, no");
  expect(await scoresIn(project)).toEqual([]);
  await expect(drawIds(project, queue)).rejects.toThrow("Say who is reviewing");
});

test("only assigned reviewers get an item, and there must be enough of them", async () => {
  const { project } = await projectWith("assigned", 1);
  await expect(queueIn(project, { reviewers: ["A"], answers_per_item: 2 })).rejects.toThrow(
    "only 1 reviewer is assigned",
  );
  const queue = await queueIn(project, { reviewers: ["A"], fill: { method: "filter", reviewers: ["B"] } });
  expect(await drawIds(as("A", project), queue)).toEqual([]);
  const [id] = await drawIds(as("B", project), queue);
  await expect(review(as("C", project), queue, id, overall("pass"))).rejects.toMatchObject({ status: 403 });
});

test("until a reviewer answers, no reader of scores gives them anyone else's", async () => {
  const { project, conversations } = await projectWith("blind", 1);
  const [{ id }] = conversations;
  const [ana, ben, queue] = [as("A", project), as("B", project), await queueIn(project, { answers_per_item: 2 })];
  await review(ana, queue, id, overall("fail", { failure_modes: ["Secret"] }));
  await give(as("C", project), { conversation_id: id, name: "overall", label: "pass" });
  const judged = await give(project, { conversation_id: id, name: "judge", label: "Secret", source: "judge" });
  await give(ben, { conversation_id: id, name: "note", explanation: "Mine" });
  const listed = (filter) => listConversations(ben, { ...filterSchema.parse(filter), limit: 10 });
  const seen = async () => ({
    scores: (await scoresIn(ben, { with_deleted: true })).length,
    briefs: (await listed({})).data[0].scores.length,
    filtered: (await listed({ score: "overall=fail" })).total,
    names: (await scoreNames(ben)).length,
    modes: (await listFailureModes(ben)).length,
    exported: (await (await exportScores(ben, {}, "csv")).text()).includes("Secret"),
    history: await historyOf(ben, judged.id).then(
      () => true,
      () => false,
    ),
    agreement: await measureAgreement(ben, { name: "overall" }).then(({ items, partial }) => [items, partial]),
    hiddenBy: (await hidingQueues(ben, id)).length,
  });
  const hidden = {
    scores: 1,
    briefs: 1,
    filtered: 0,
    names: 1,
    modes: 0,
    exported: false,
    history: false,
    agreement: [0, true],
    hiddenBy: 1,
  };
  expect(await seen()).toEqual(hidden);
  await review(ben, queue, id, { state: "skipped" });
  expect(await seen()).toEqual(hidden);
  await review(ben, queue, id, overall("fail"));
  expect(await seen()).toEqual({
    scores: 6,
    briefs: 5,
    filtered: 1,
    names: 4,
    modes: 1,
    exported: true,
    history: true,
    agreement: [1, false],
    hiddenBy: 0,
  });

  await review(ben, queue, id, { state: "open" });
  expect(await seen()).toMatchObject({ briefs: 1, exported: false });
  await review(ben, queue, id, overall("pass"));
  expect(await scoresIn(project, { name: "overall", author: "B" })).toMatchObject([{ blind: false }]);
});

test("an answer is not recorded as blind once other people's scores were open to its reviewer", async () => {
  const { project, conversations } = await projectWith("peeked", 2);
  const [undone, skipped] = conversations.map(({ id }) => id);
  const [ana, ben, cy] = ["A", "B", "C"].map((name) => as(name, project));
  const queue = await queueIn(project, { answers_per_item: 2 });
  await review(ana, queue, undone, overall("pass"));
  await review(ben, queue, undone, overall("fail"));
  await review(ana, queue, undone, { state: "open" });
  await review(ana, queue, undone, overall("fail"));
  await review(ana, queue, skipped, { state: "skipped" });
  for (const other of [ben, cy]) await review(other, queue, skipped, overall("fail"));
  await review(ana, queue, skipped, { state: "open" });
  await review(ana, queue, skipped, overall("fail"));
  const flags = (await scoresIn(project)).map(({ author, blind }) => `${author} ${blind}`);
  expect(flags.sort()).toEqual(["A false", "A false", "B true", "B true", "C true"]);
});

test("an answer that is edited in place keeps its queue and sampling", async () => {
  const { project } = await projectWith("edited", 1);
  const [ana, queue] = [as("A", project), await queueIn(project)];
  const [id] = await drawIds(ana, queue);
  await review(ana, queue, id, overall("pass"));
  await give(ana, { conversation_id: id, name: "overall", label: "fail" });
  expect(await scoresIn(project, { queue_id: queue })).toMatchObject([
    { label: "fail", blind: false, sampling: { method: "filter" } },
  ]);
});

test("an item that is renamed on screen is not drawn twice, and one that is gone holds no queue open", async () => {
  const { project } = await projectWith("renamed", 2);
  const [ana, queue] = [as("A", project), await queueIn(project)];
  const [first, second] = await drawIds(ana, queue, { count: 2 });
  await db().conversationAlias.create({ data: { id: "former", conversationId: first } });
  expect(await drawIds(ana, queue, { count: 2, keep: ["former", second] })).toEqual(["former", second]);
  await review(ana, queue, "former", overall("pass"));
  await db().conversation.delete({ where: { id: second } });
  expect((await describeQueue(ana, queue)).progress).toMatchObject({ answers: 1, wanted: 1, left: 0 });
});
