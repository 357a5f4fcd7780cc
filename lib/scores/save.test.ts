import { expect, test } from "vitest";
import { exactNumber, parseJson } from "@/lib/json/exact";
import { definitionSchema } from "@/lib/rubrics/schema";
import { archiveRubric, currentRubrics, saveRubric } from "@/lib/rubrics/store";
import { useDatabase } from "@/lib/testing/database";
import { importInto } from "@/lib/testing/files";
import { conversationsIn, deliver } from "@/lib/testing/ingest";
import { as, give, projectWith, queueIn, scoresIn } from "@/lib/testing/review";
import { modelSpan, say, spanIdOf, traceIdOf } from "@/lib/testing/spans";
import { historyOf } from "./queries/history";
import { scoreNames } from "./queries/names";
import { deleteScore } from "./remove";

useDatabase();

const rubric = (project, name, definition) =>
  saveRubric(project, name, definitionSchema.parse({ question: "?", ...definition }));

test("a score replaces its author's earlier one of that name, source, key and target, and no other", async () => {
  const { project, conversations } = await projectWith("identity", 1);
  const [{ id, messages }] = conversations;
  const base = { conversation_id: id, name: "tone", label: "warm", author: "A" };
  const others = [
    { author: "B" },
    { source: "judge" },
    { key: "x" },
    { name: "pace" },
    { message_id: messages[1].id },
    { step_id: messages[1].steps[0].id },
  ];
  for (const change of [{}, ...others]) await give(project, { ...base, ...change });
  const replaced = await give(project, { ...base, label: "cold" });
  expect(replaced).toMatchObject({
    version: 2,
    source: "human",
    target: "conversation",
    last_message_id: messages[1].id,
  });
  expect((await scoresIn(project)).map(({ label }) => label).sort()).toEqual(["cold", ...others.map(() => "warm")]);
  expect(await scoresIn(project, { name: "tone", author: "A", source: "human" })).toContainEqual(
    expect.objectContaining({ target: "step", message_id: messages[1].id, quote: "Answer 0" }),
  );
});

test("edits and deletions keep history, a retry changes nothing, and a stale edit is refused", async () => {
  const { project, conversations } = await projectWith("history", 1);
  const [ana, ben] = [as("A", project), as("B", project)];
  const note = (explanation, version) =>
    give(ana, { conversation_id: conversations[0].id, name: "note", explanation, version });
  const { id } = await note("first", 0);
  expect(await note("second", 1)).toMatchObject({ id, version: 2, author: "A" });
  expect(await note("second", 1)).toMatchObject({ version: 2 });
  await expect(note("from an old tab", 1)).rejects.toMatchObject({
    status: 409,
    details: { current: { explanation: "second" } },
  });
  await expect(deleteScore(ben, id)).rejects.toMatchObject({ status: 403 });
  await expect(deleteScore(ana, id, 1)).rejects.toMatchObject({ status: 409 });
  await deleteScore(ana, id, 2);
  expect(await scoresIn(project)).toEqual([]);
  await note("again", 0);
  const history = (await historyOf(project, id)).map(({ explanation, deleted }) => [explanation, deleted]);
  expect(history).toEqual([
    ["again", false],
    ["second", true],
    ["second", false],
    ["first", false],
  ]);
});

test("odd text and exact numbers survive", async () => {
  const { project, conversations } = await projectWith("odd", 1);
  const correction = {
    tool_call: { name: "pay", arguments: { account: exactNumber("9007199254740993"), memo: "a\0b" } },
  };
  await give(project, {
    conversation_id: conversations[0].id,
    name: "n",
    label: "a\0\ud83d",
    value: parseJson("0.50"),
    correction,
  });
  expect(await scoresIn(project)).toMatchObject([
    {
      label: "a\uFFFD\uFFFD",
      value: 0.5,
      correction: { tool_call: { arguments: { account: { digits: "9007199254740993" }, memo: "a\0b" } } },
    },
  ]);
});

test("an unknown target is refused, unless a quote says what was marked", async () => {
  const { project, conversations } = await projectWith("unknown", 1);
  const other = await projectWith("unknown elsewhere", 1);
  const base = { conversation_id: conversations[0].id, name: "note", explanation: "x" };
  await expect(give(project, { ...base, conversation_id: other.conversations[0].id })).rejects.toMatchObject({
    status: 404,
  });
  await expect(give(project, { ...base, step_id: "gone" })).rejects.toThrow("There is no step gone");
  expect(await give(project, { ...base, step_id: "gone", quote: "Answer 0" })).toMatchObject({
    step_id: conversations[0].messages[1].steps[0].id,
    detached: false,
  });
  expect(await give(project, { ...base, step_id: "gone", quote: "Other words" })).toMatchObject({
    detached: true,
    quote: "Other words",
  });
});

test("thumbs by session, trace or span wait for their target, and then replace as any score does", async () => {
  const { project } = await projectWith("thumbs", 1);
  const targets = [{ session_id: "later" }, { trace_id: traceIdOf("t").toUpperCase() }, { span_id: spanIdOf("s") }];
  const thumbs = (value) =>
    Promise.all(targets.map((target) => give(project, { ...target, name: "thumbs", source: "user", value })));
  expect((await thumbs(true)).map((score) => score.conversation_id)).toEqual([null, null, null]);
  await deliver("thumbs", [
    modelSpan({ trace: "t", id: "s", at: 9000, session: "later", history: [say.user("Hi")], reply: say.reply("Yes") }),
  ]);
  const [{ id }] = await conversationsIn("thumbs", { session_id: "later" });
  expect(await scoresIn(project, { conversation_id: id })).toMatchObject(
    targets.map(() => ({ value: 1, passed: true })),
  );
  await thumbs(0);
  expect(await scoresIn(project)).toMatchObject(
    targets.map(() => ({ conversation_id: id, passed: false, version: 2 })),
  );
});

test("a score waits for an imported session too", async () => {
  const { project } = await projectWith("imported session", 1);
  await give(project, { session_id: "from-file", name: "thumbs", value: 1 });
  await importInto(project.name, {
    conversations: [{ session_id: "from-file", messages: [{ role: "user", content: "Hi" }] }],
  });
  const [{ id }] = await conversationsIn(project.name, { source: "import" });
  expect(await scoresIn(project)).toMatchObject([{ conversation_id: id }]);
});

test("each type of rubric grades its answers, and refuses others when its version is named", async () => {
  const { project, conversations } = await projectWith("rubrics", 1);
  expect([...(await currentRubrics(project)).keys()]).toEqual([
    "overall",
    "tool_selection",
    "argument_accuracy",
    "result_handling",
    "response_quality",
  ]);
  await rubric(project, "effort", { type: "scale", min: 1, max: 5, direction: "lower", threshold: 2 });
  await rubric(project, "topics", { type: "multiple_choice", choices: [{ label: "refund" }, { label: "delivery" }] });
  await rubric(project, "why", { type: "text" });
  const answer = (name, given, rubric_version = 1) =>
    give(project, { conversation_id: conversations[0].id, name, rubric_version, ...given });
  expect(await answer("overall", { label: "Fail" })).toMatchObject({ label: "fail", value: 0, passed: false });
  expect(await answer("tool_selection", { label: "not applicable" })).toMatchObject({ value: null, passed: null });
  expect(await answer("effort", { value: 2 })).toMatchObject({ label: "2", passed: true });
  expect(await answer("topics", { labels: ["delivery", "refund"] })).toMatchObject({ labels: ["refund", "delivery"] });
  expect(await answer("why", { explanation: "Because" })).toMatchObject({ rubric_version: 1 });
  await expect(answer("overall", { label: "good" })).rejects.toThrow("overall: Expected one of: pass, fail");
  await expect(answer("effort", { value: 6 })).rejects.toThrow("from 1 to 5");
  await expect(answer("effort", { value: 2 }, 9)).rejects.toThrow("no version 9");
  expect(await answer("overall", { label: "good" }, null)).toMatchObject({
    label: "good",
    value: null,
    rubric_version: null,
  });
});

test("a rubric gains a version only when it changes, and answers to an older one still stand", async () => {
  const { project, conversations } = await projectWith("versions", 1);
  const scale = (max) => rubric(project, "stars", { type: "scale", min: 1, max });
  expect([await scale(5), await scale(5), await scale(3)].map(({ version }) => version)).toEqual([1, 1, 2]);
  expect(
    await give(project, { conversation_id: conversations[0].id, name: "stars", value: 5, rubric_version: 1 }),
  ).toMatchObject({ rubric_version: 1, passed: null });
  await expect(rubric(project, "stars", { type: "text" })).rejects.toMatchObject({ status: 409 });
  await queueIn(project);
  await expect(archiveRubric(project, "overall")).rejects.toThrow('The queue "Review" asks overall');
  expect(await archiveRubric(project, "stars")).toMatchObject({ archived: true });
  expect(await scale(3)).toMatchObject({ version: 2, archived: false });
});

test("the list filters on scores and shows them, and a settled label overrules the answers", async () => {
  const { project, conversations } = await projectWith("filters", 4);
  const [a, b, c, d] = conversations.map(({ id }) => id);
  for (const [conversation_id, author, label] of [
    [a, "A", "pass"],
    [a, "B", "fail"],
    [b, "A", "fail"],
    [b, "B", "fail"],
  ]) {
    await give(project, { conversation_id, author, name: "overall", label });
  }
  await give(project, { conversation_id: c, name: "a=b", labels: ["x", "y=z"], value: 0.25, source: "judge" });
  const found = async (filter) => (await conversationsIn("filters", filter)).map(({ id }) => id);
  expect(await found({ score: "overall=fail" })).toEqual([a, b]);
  expect(await found({ score: ["overall=fail", "overall=pass"] })).toEqual([a]);
  expect(await found({ without_score: "overall" })).toEqual([c, d]);
  for (const score of ["a=b", "a=b=y=z", "a=b<0.5", "a=b>=0.25"]) expect(await found({ score })).toEqual([c]);
  expect(await found({ score: "a=b>0.25" })).toEqual([]);
  await give(project, { conversation_id: a, author: "C", name: "overall", label: "pass", key: "settled" });
  expect(await found({ score: "overall=fail" })).toEqual([b]);
  expect((await conversationsIn("filters")).map(({ scores }) => scores)).toMatchObject([
    [{ label: "pass", settled: true, count: 1 }],
    [{ label: "fail", settled: false, count: 2 }],
    [{ source: "judge", value: 0.25 }],
    [],
  ]);
  expect(await scoreNames(project)).toEqual([
    {
      name: "overall",
      count: 5,
      sources: ["human"],
      valued: true,
      labels: [
        { label: "fail", count: 3 },
        { label: "pass", count: 2 },
      ],
    },
    {
      name: "a=b",
      count: 1,
      sources: ["judge"],
      valued: true,
      labels: [
        { label: "x", count: 1 },
        { label: "y=z", count: 1 },
      ],
    },
  ]);
});
