import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { useDatabase } from "@/lib/testing/database";
import { importInto, withFile } from "@/lib/testing/files";
import { projectNamed } from "@/lib/testing/ingest";
import { as, give, projectWith, scoresIn } from "@/lib/testing/review";
import { traceIdOf } from "@/lib/testing/spans";
import { exportScores } from "../export";
import { importLabels } from "./import";
import { labelImportQuerySchema } from "./schema";

useDatabase();

const bring = (project, content, query = {}) =>
  withFile(content, (file) => importLabels(project, file, labelImportQuerySchema.parse(query)));
const said = async (project) =>
  (await scoresIn(project)).map(({ name, label, value, author }) => [name, label, value, author].join(" ")).sort();

test("a spreadsheet's columns become scores, after a preview that keeps nothing", async () => {
  const { project } = await projectWith("sheet", 2);
  const sheet = Buffer.from(
    "\uFEFFSession ID;Reviewer;Overall;Stars\r\nchat-0;Zoë;1;4,5\r\n\r\nchat-1;Zoë;FAIL;\r\nlater;Zoë;pass;\r\n",
    "utf16le",
  );
  expect(await bring(project, sheet, { preview: "true" })).toMatchObject({
    imported: 3,
    waiting: 1,
    mapping: { id_key: "Session ID", match: "session_id", score_keys: ["Overall"], author_key: "Reviewer" },
  });
  expect(await said(project)).toEqual([]);
  const query = { score_keys: ["Overall", "Stars"] };
  expect(await bring(as("Importer", project), sheet, query)).toMatchObject({ imported: 4 });
  expect(await said(project)).toEqual([
    "Stars 4,5 4.5 Zoë",
    "overall fail 0 Zoë",
    "overall pass 1 Zoë",
    "overall pass 1 Zoë",
  ]);
  expect(await bring(project, sheet, query)).toMatchObject({ imported: 0, replaced: 0, unchanged: 4 });
});

test.each([
  ["id,overall\nID,pass\nnowhere,fail\n", "Row 3: There is no conversation nowhere"],
  ["id,overall\nID,pass\nID,fail\n", "Row 3: An earlier row gives this target another overall"],
  ["id,name,label,comment\nID,note,,One\nID,note,,Two\n", "Row 3: An earlier row gives this target another note"],
  ["id,name,value\nID,a,1\nID,b,high\n", 'Row 3: The value "high" is not a plain number'],
  ["id,name,value\nID,,1\n", "Row 2: It has no score's name"],
  ["id,overall\n,pass\n", "Row 2: Name the target"],
  [
    "who,overall\nx,pass\n",
    "Choose the column that names each row's conversation (id_key). The file has: who, overall",
  ],
  ["id,mood\nID,fine\n", "Choose the columns that hold labels"],
])("a bad file names its fault and imports nothing: %j", async (text, message) => {
  const { project, conversations } = await projectWith("bad", 1);
  const file = text.replaceAll("ID", conversations[0].id);
  await expect(bring(project, file)).rejects.toThrow(message);
  expect((await bring(project, file, { preview: "true" })).problem).toContain(message);
  expect(await said(project)).toEqual([]);
});

test("labels that are no answer to their rubric are pointed out", async () => {
  const { project } = await projectWith("misfits", 1);
  const { notes } = await bring(project, "session,overall\na,yes\nb,pass\nc,passs\nd,yes\n", { preview: "true" });
  expect(notes).toEqual([
    'The rubric overall has no such answer as "yes", "passs" (3 in all, kept as written). Expected one of: pass, fail',
  ]);
});

test("rows can be matched by a value of the metadata, if it is one conversation's", async () => {
  const chat = (ticket, content) => ({ meta: { ticket }, messages: [{ role: "user", content }] });
  await importInto("tickets", { conversations: [chat("00742", "a"), chat("9", "b"), chat("9", "c")] });
  const project = await projectNamed("tickets");
  const query = { id_key: "t", match: "meta.ticket" };
  expect(await bring(project, "t,overall\n00742,pass\n", query)).toMatchObject({ imported: 1, waiting: 0 });
  await expect(bring(project, "t,overall\n9,pass\n", query)).rejects.toThrow('2 conversations have "9" as ticket');
});

test.each(["csv", "jsonl"])("a %s export has each target's text, runs no formula and imports again", async (format) => {
  const { project, conversations } = await projectWith(format, 1);
  const [{ id: conversation_id, messages }] = conversations;
  const step_id = messages[1].steps[0].id;
  await give(project, {
    conversation_id,
    name: "overall",
    label: "fail",
    author: "=A",
    explanation: '=1+1\n"two"\u2028lines',
  });
  await give(project, { conversation_id, step_id, name: "correction", correction: { content: "Better" } });
  await give(project, { conversation_id, step_id, name: "failure_mode", label: "Loop" });
  await give(project, { conversation_id, name: "topics", labels: ["a, b", "c"], source: "judge", meta: { n: 1 } });
  await give(project, { trace_id: traceIdOf(`${format} 0`), name: "thumbs", value: -1, source: "user" });
  const judged = { conversation_id, source: "judge", evaluator_version: 2 };
  await give(project, { ...judged, name: "routing", error: "Timed out" });
  await give(project, { ...judged, name: "toxicity", label: "none", value: 0, passed: true });
  const content = async () =>
    (await scoresIn(project))
      .map(({ id, created_at, updated_at, ...score }) => score)
      .sort((a, b) => a.name.localeCompare(b.name));
  const before = await content();
  const text = await (await exportScores(project, {}, format)).text();
  if (format === "csv") expect(text).not.toMatch(/[,"]=/);
  else {
    const texts = text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).target_text);
    expect(texts.sort()).toEqual([
      ...Array(3).fill("Answer 0"),
      ...Array(4).fill("user: Question 0\n\nassistant: Answer 0"),
    ]);
  }
  expect(await bring(project, text)).toMatchObject({ unchanged: 7 });
  await db().score.deleteMany({ where: { projectId: project.id } });
  expect(await bring(project, text)).toMatchObject({ imported: 7 });
  expect(await content()).toEqual(before);
});
