import { expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { loadDemoPrompts } from "@/lib/demo/saved-prompts";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { ensureProject } from "@/lib/projects/store";
import { useDatabase } from "@/lib/testing/database";
import { listPrompts, listVersions } from "./list";
import { archivePrompt, getPrompt, savePrompt, tagPrompt } from "./store";

useDatabase();

const saying = (content, more = {}) => ({ messages: [{ role: "user", content }], ...more });
const listed = async (project, archived = false) => (await listPrompts(project, { limit: 10, archived })).data;

test("a change makes a version, and a repeat does not", async () => {
  const project = await ensureProject(db(), "versions");
  const versions = [];
  for (const text of ["{{a}}", "{{a}}", "{{b}}", "{{a}}"])
    versions.push((await savePrompt(project, "p", saying(text))).version);
  expect(versions).toEqual([1, 1, 2, 3]);
  expect(await getPrompt(project, "p", 2)).toMatchObject({ version: 2, variables: ["b"] });
  const first = await listVersions(project, "p", { limit: 2 });
  const second = await listVersions(project, "p", { limit: 2, cursor: first.next_cursor });
  expect([...first.data, ...second.data].map(({ version }) => version)).toEqual([3, 2, 1]);
  await expect(getPrompt(project, "p", 4)).rejects.toThrow("There is no version 4 of a prompt named p");
  await expect(getPrompt(await ensureProject(db(), "other"), "p")).rejects.toMatchObject({ status: 404 });
});

test("saves at the same time each get a version, and their tag ends on one", async () => {
  const project = await ensureProject(db(), "racing");
  const saved = await Promise.all(
    [..."abcde"].map((text) => savePrompt(project, "p", saying(text, { tags: ["live"] }))),
  );
  expect(saved.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4, 5]);
  expect((await listVersions(project, "p", { limit: 9 })).data.map(({ tags }) => tags)).toEqual([
    ["live"],
    [],
    [],
    [],
    [],
  ]);
});

test("a tag moves, stays put when its target is missing, and comes off", async () => {
  const project = await ensureProject(db(), "tags");
  await savePrompt(project, "p", saying("one", { tags: ["production", "first"] }));
  await savePrompt(project, "p", saying("two"));
  expect((await getPrompt(project, "p", "production")).version).toBe(1);
  await tagPrompt(project, "p", "production", 2);
  expect((await tagPrompt(project, "p", "production", 2)).tags).toEqual(["production"]);
  await expect(tagPrompt(project, "p", "production", 9)).rejects.toMatchObject({ status: 404 });
  expect((await listed(project))[0].tagged).toEqual({ first: 1, production: 2 });
  await tagPrompt(project, "p", "production", null);
  await expect(getPrompt(project, "p", "production")).rejects.toThrow("There is no tag production of a prompt named p");
});

test("text and digits are kept exactly", async () => {
  const project = await ensureProject(db(), "exact");
  const tools = parseJson('[{"name":"t","parameters":{"z":1,"maximum":9007199254740993,"step":0.50}}]');
  await savePrompt(project, "p", saying("a\0b \ud83d <tag>", { tools }));
  const prompt = await getPrompt(project, "p");
  expect(prompt.messages[0].content).toBe("a\0b \ud83d <tag>");
  expect(stringifyJson(prompt.tools)).toBe(stringifyJson(tools));
});

test("an archived prompt leaves the list, still answers, and returns with a save", async () => {
  const project = await ensureProject(db(), "archive");
  await savePrompt(project, "p", saying("one", { tags: ["production"] }));
  await archivePrompt(project, "p");
  expect([(await listed(project)).length, (await listed(project, true)).length]).toEqual([0, 1]);
  expect((await getPrompt(project, "p", "production")).archived).toBe(true);
  expect(await savePrompt(project, "p", saying("one"))).toMatchObject({ version: 1, archived: false });
});

test("the demo's prompt has two tagged versions with six tools, however often it is loaded", async () => {
  const project = await ensureProject(db(), "demo");
  await loadDemoPrompts(project);
  await loadDemoPrompts(project);
  const [prompt] = await listed(project);
  expect(prompt).toMatchObject({ name: "support-agent", version: 2, variables: ["question"] });
  expect([prompt.tools.length, prompt.tagged]).toEqual([6, { baseline: 1, production: 2 }]);
});
