import fc from "fast-check";
import { expect, test } from "vitest";
import { queueOutdated } from "@/lib/conversations/assembler/reassemble";
import { db } from "@/lib/db/client";
import { listItems } from "@/lib/review/queries/items";
import { useDatabase } from "@/lib/testing/database";
import { conversationsIn, deliver, projectNamed, settle } from "@/lib/testing/ingest";
import { as, give, overall, queueIn, review, scoresIn } from "@/lib/testing/review";
import { agentSpan, modelSpan, say, toolSpan } from "@/lib/testing/spans";
import { idOf, placeOf, placesOf, wordsOf } from "./places";

useDatabase();

/** Three turns in which the user repeats a message and the agent repeats a call, id and all. */
function chat(session) {
  const history = [say.system("Be brief")];
  return ["Cancel it", "Cancel it", "Thanks"].flatMap((words, turn) => {
    const [trace, at] = [`turn ${turn}`, turn * 10_000];
    const call = (id, offset, reply) => {
      const span = modelSpan({
        trace,
        id: `${id} ${turn}`,
        parent: trace,
        at: at + offset,
        history: [...history],
        reply,
      });
      history.push(reply);
      return span;
    };
    history.push(say.user(words));
    const asks = call("asks", 10, say.calls(["call_1", "cancel", '{"order":7}']));
    history.push(say.result("call_1", `result ${turn}`));
    const tool = toolSpan({
      trace,
      id: `tool ${turn}`,
      parent: trace,
      name: "cancel",
      at: at + 600,
      input: '{"order":7}',
      output: `result ${turn}`,
    });
    return [
      asks,
      tool,
      call("replies", 1200, say.reply(`Reply ${turn}`)),
      agentSpan({ trace, id: trace, at, ms: 2000, session }),
    ];
  });
}

async function annotateAll(name) {
  const project = await projectNamed(name);
  const marked = new Map();
  for (const { id, messages } of await conversationsIn(name)) {
    for (const place of placesOf(messages)) {
      const target = { conversation_id: id, message_id: place.message.id, step_id: place.step?.id };
      marked.set((await give(project, { ...target, name: "note", explanation: "x" })).id, place);
    }
  }
  return marked;
}

async function placesNow(name) {
  const conversations = await conversationsIn(name);
  const placeNow = (score) =>
    placeOf(score, placesOf(conversations.find(({ id }) => id === score.conversation_id).messages));
  return new Map((await scoresIn(await projectNamed(name))).map((score) => [score.id, placeNow(score)]));
}

const positionOf = ({ message, step }) => [message.sequence_number, step?.step_order];

test("annotations stay on their steps when earlier turns arrive afterwards, and through re-assembly", async () => {
  const spans = chat("s");
  await deliver("earlier", spans.slice(8));
  const marked = await annotateAll("earlier");
  await deliver("earlier", spans.slice(0, 8));
  const late = await placesNow("earlier");
  expect([...marked].filter(([id, place]) => idOf(late.get(id)) !== idOf(place)).length).toBeGreaterThan(5);
  for (const [id, place] of marked) expect(positionOf(late.get(id))).toEqual(positionOf(place));

  await db().$executeRaw`UPDATE conversations SET assembler_version = 0`;
  await queueOutdated("");
  await settle();
  expect(await placesNow("earlier")).toEqual(late);
});

test("whichever spans come first, no annotation is lost or lands on other content", async () => {
  const spans = chat("s");
  let run = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.shuffledSubarray(spans, { minLength: spans.length }),
      fc.integer({ min: 1, max: 10 }),
      async (order, cut) => {
        const name = `order ${run++}`;
        await deliver(name, order.slice(0, cut));
        const marked = await annotateAll(name);
        await deliver(name, order.slice(cut, cut + 2));
        await deliver(name, order.slice(cut));
        const late = await placesNow(name);
        expect(late.size).toBe(marked.size);
        for (const [id, { message, step }] of marked) {
          const place = late.get(id);
          if (!step) expect(place?.message.role ?? message.role).toBe(message.role);
          if (step || message.role !== "assistant") expect(place && wordsOf(place)).toBe(wordsOf({ message, step }));
          if (step?.tool_result) expect(place.step.tool_result).toBe(step.tool_result);
          if (!step && message.content) expect(place?.message.content).toBe(message.content);
        }
      },
    ),
    { seed: 11, numRuns: 20, endOnFailure: true },
  );
});

test("a score whose step is gone shows on the conversation with its quote", async () => {
  const turn = { trace: "t", session: "s" };
  await deliver("gone", [agentSpan({ ...turn, id: "root", input: "Hi", output: "A wrapper's summary" })]);
  const [{ id, messages }] = await conversationsIn("gone");
  const project = await projectNamed("gone");
  await give(project, { conversation_id: id, step_id: messages[1].steps[0].id, name: "note", explanation: "x" });
  await deliver("gone", [
    modelSpan({
      ...turn,
      id: "call",
      parent: "root",
      history: [say.user("Hi")],
      reply: say.reply("What the model said"),
    }),
  ]);
  expect(await scoresIn(project)).toMatchObject([
    { conversation_id: id, detached: true, quote: "A wrapper's summary" },
  ]);
});

test("scores and queue items survive two conversations merging into one", async () => {
  const call = (n) =>
    modelSpan({
      trace: `t${n}`,
      id: `call ${n}`,
      parent: `root ${n}`,
      at: n * 5000,
      history: [say.user(`Question ${n}`)],
      reply: say.reply(`Answer ${n}`),
    });
  await deliver("merge", [call(0), call(1)]);
  const project = await projectNamed("merge");
  const [first, second] = await conversationsIn("merge");
  const queue = await queueIn(project, { answers_per_item: 3 });
  await review(as("A", project), queue, first.id, overall("pass"));
  await review(as("A", project), queue, second.id, overall("fail"));
  const pin = { message_id: second.messages[1].id, step_id: second.messages[1].steps[0].id };
  await review(as("B", project), queue, second.id, overall("fail", { pin, failure_modes: ["Made it up"] }));
  await review(as("C", project), queue, first.id, { state: "open", form: { note: "Half written" } });

  await deliver(
    "merge",
    [0, 1].map((n) => agentSpan({ trace: `t${n}`, id: `root ${n}`, at: n * 5000, session: "one" })),
  );
  const [merged, ...others] = await conversationsIn("merge");
  expect(others).toEqual([]);
  const scores = await scoresIn(project, { conversation_id: second.id });
  expect(scores.map((score) => score.conversation_id)).toEqual(Array(5).fill(merged.id));
  expect(scores.filter(({ author }) => author === "A").map(({ label, key }) => [label, key.split(":")[0]])).toEqual([
    ["pass", "merged"],
    ["fail", ""],
  ]);
  expect(
    wordsOf(
      placeOf(
        scores.find(({ name }) => name === "failure_mode"),
        placesOf(merged.messages),
      ),
    ),
  ).toBe("Answer 1");
  expect((await listItems(project, queue, { limit: 10 })).data).toMatchObject([
    { conversation_id: merged.id, answers: 2 },
  ]);
  // A tab that still has the old id finishes its draft.
  expect(await review(as("C", project), queue, first.id, { ...overall("pass"), version: 1 })).toMatchObject({
    conversation_id: merged.id,
  });
});
