import { expect, test } from "vitest";
import { chatLog } from "@/e2e/support/chat-log";
import { changeScores } from "@/lib/scores/lock";
import { saveScores } from "@/lib/scores/save";
import { useDatabase } from "@/lib/testing/database";
import { importInto } from "@/lib/testing/files";
import { conversationsIn, projectNamed } from "@/lib/testing/ingest";
import { as, overall, queueIn, review } from "@/lib/testing/review";
import { createEvaluations } from "../runs/control";
import { runEvaluation } from "../runs/job";
import { saveEvaluator } from "../store";
import { listCompared } from "./compared";
import { calibrate } from "./measure";
import { comparedQuerySchema } from "./schema";

useDatabase();

/** The evaluator passes the half that call `lookup`. */
async function scored(name, count, level = "conversation") {
  await importInto(name, chatLog(count));
  const project = await projectNamed(name);
  await saveEvaluator(project, "looks_up", { type: "right_tool", level, expected: ["lookup"] });
  const [id] = await createEvaluations(project, { evaluators: ["looks_up"], query: "" });
  await runEvaluation(id, { signal: new AbortController().signal, progress() {} });
  const query = (rest) => ({ ...comparedQuerySchema.parse({ rubric: "overall", ...rest }), limit: 50 });
  return {
    project,
    passed: await conversationsIn(name, { tool: "lookup" }),
    failed: await conversationsIn(name, { tool: "refund" }),
    label: (conversations, label, rest = {}) =>
      changeScores(project, (tx) =>
        saveScores(
          tx,
          project,
          conversations.map(({ id }) => ({ conversation_id: id, name: "overall", author: "A", label, ...rest })),
        ),
      ),
    measure: (rest, viewer = project) => calibrate(viewer, "looks_up", query(rest)),
    list: async (rest) => (await listCompared(project, "looks_up", query(rest))).data,
  };
}

test("rates come from settled or majority labels, and correct the pass rate of all that was scored", async () => {
  const { passed, failed, label, measure, list } = await scored("rates", 50);
  await label([...passed.slice(0, 9), failed[0]], "pass", { explanation: "A refund was due" });
  await label([...failed.slice(1, 8), ...passed.slice(9, 12)], "fail");
  // A tie, a majority against A, and a settlement against two.
  await label(passed.slice(12, 14), "fail");
  await label(passed.slice(12, 14), "pass", { author: "B" });
  await label([passed[13], failed[1]], "pass", { author: "C" });
  await label([failed[1]], "pass", { author: "B" });
  await label([failed[1]], "fail", { key: "settled" });
  await label([passed[0]], null, {
    name: "looks_up",
    source: "code",
    author: null,
    evaluator_version: 1,
    error: "It broke",
  });
  await label([failed[0]], null, { name: "note", explanation: "The policy allows it" });

  const calibration = await measure();
  expect(calibration).toMatchObject({
    compared: 20,
    left_out: { tied: 1, errors: 1, unscored: 0, undecided: 0 },
    true_positive_rate: {
      hits: 9,
      count: 10,
      interval: { low: expect.closeTo(0.5958, 4), high: expect.closeTo(0.9821, 4) },
    },
    true_negative_rate: { hits: 7, count: 10 },
    pass_rate: { hits: 24, count: 49, errors: 1 },
    withheld: null,
  });
  expect(calibration.corrected.rate).toBeCloseTo((24 / 49 - 0.3) / 0.6, 10);
  expect(calibration.cautions.join()).toContain("Picked by hand");
  expect(await list()).toHaveLength(4);
  expect(await list({ human: "pass", evaluator: "fail" })).toMatchObject([
    {
      conversation_id: failed[0].id,
      human: { said: [{ explanation: "A refund was due" }, { explanation: "The policy allows it" }] },
      evaluator: { explanation: "Expected lookup, and it called refund" },
    },
  ]);
  expect(await measure({ passing: "fail" })).toMatchObject({
    corrected: null,
    withheld: expect.stringContaining("better than chance"),
  });
  expect((await measure({ passing: ["pass", "fail"] })).withheld).toContain("People failed none");
});

test("the correction is withheld where the evaluator's verdict filled the queue, but not for a random queue", async () => {
  const { project, passed, failed, measure } = await scored("picked", 12);
  const reviewer = as("A", project);
  const ids = failed.map(({ id }) => `id=${id}`).join("&");
  const fills = {
    filtered: { method: "filter", query: "score=looks_up%3Dpass" },
    ticked: { method: "selection", query: ids, picked_from: "?score=looks_up<1" },
    random: { method: "sample", query: "score=looks_up", size: 12 },
  };
  const queues = {};
  for (const [name, fill] of Object.entries(fills)) queues[name] = await queueIn(project, { name, fill });
  for (const { id } of passed) await review(reviewer, queues.filtered, id, overall("pass"));
  for (const { id } of failed) await review(reviewer, queues.ticked, id, overall("fail"));
  expect(await measure()).toMatchObject({
    corrected: null,
    withheld: expect.stringContaining("own verdict picked 12"),
  });
  expect(await measure({ queue_id: queues.random })).toMatchObject({ corrected: { rate: 0.5 }, withheld: null });
  expect(await measure({}, as("B", project))).toMatchObject({ compared: 0, pass_rate: { count: 0 } });
});

test("an evaluator of steps meets labels on steps, or else judges a conversation by its worst step", async () => {
  const { passed, failed, label, measure, list } = await scored("levels", 4, "step");
  await label([passed[0], failed[0]], "pass");
  expect(await measure()).toMatchObject({ level: "conversation", true_positive_rate: { hits: 1, count: 2 } });
  expect(await list()).toMatchObject([
    { evaluator: { label: "some fail", explanation: expect.stringContaining("refund()") } },
  ]);
  await label([failed[1]], "fail", { step_id: failed[1].messages[1].steps[0].id });
  expect(await measure()).toMatchObject({ level: "step", compared: 1, true_negative_rate: { hits: 1, count: 1 } });
  expect(await measure({ level: "conversation" })).toMatchObject({ compared: 2 });
  await expect(measure({ level: "message" })).rejects.toThrow("gives no score to a message");
});
