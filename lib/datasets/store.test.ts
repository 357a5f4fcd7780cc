import fc from "fast-check";
import { expect, test } from "vitest";
import { db, transaction } from "@/lib/db/client";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { ensureProject } from "@/lib/projects/store";
import { useDatabase } from "@/lib/testing/database";
import { changeSelected } from "./bulk";
import { editExamples } from "./edit";
import { listExamples, listVersions } from "./queries";
import { bulkSchema, editSchema } from "./schema";
import { createDataset, examplesOf, getDataset } from "./store";

useDatabase();

const asking = (question, more = {}) => ({ input: { question }, ...more });
const ids = (examples) => examples.map(({ id }) => id);

async function made(name, examples) {
  const project = await ensureProject(db(), "shop");
  const result = await transaction((tx) => createDataset(tx, project, name, examples));
  const edit = (change) => editExamples(project, result.dataset.id, editSchema.parse(change));
  return { project, ...result, edit, read: (selection) => examplesOf(project, result.dataset.id, selection) };
}

test("a taken name gets a new version, in which equal examples and equal inputs keep their ids and splits", async () => {
  const first = await made("again", [asking("a", { splits: ["test"] }), asking("b"), asking("b"), asking("c")]);
  const [a, b1, b2] = ids(first.examples);
  const second = await made("again", [asking("new"), asking("b"), asking("b"), asking("a", { expected: { x: 1 } })]);
  expect(second.dataset).toMatchObject({ id: first.dataset.id, version: 2, example_count: 4, splits: ["test"] });
  expect(ids(await second.read()).slice(1)).toEqual([b1, b2, a]);
  expect(await second.read({ version: 1 })).toEqual(first.examples);
  const { data } = await listVersions(second.dataset, { limit: 1 });
  expect(data).toMatchObject([{ version: 2, added: 1, changed: 1, removed: 1 }]);
});

test("an edit writes one row, and an edit that changes nothing makes no version", async () => {
  const { dataset, examples, edit } = await made(
    "large",
    Array.from({ length: 300 }, (_, n) => asking(`q${n}`)),
  );
  const update = [{ id: examples[7].id, ...asking("other") }];
  await edit({ update });
  expect(await edit({ update })).toMatchObject({ version: 2 });
  const where = { datasetId: dataset.id };
  expect([await db().datasetEntry.count({ where }), await db().exampleBody.count({ where })]).toEqual([301, 301]);
});

test("a stale tab cannot overwrite an example, but may edit another", async () => {
  const { examples, edit } = await made("stale", [asking("a"), asking("b")]);
  await edit({ version: 1, update: [{ id: examples[0].id, ...asking("mine") }] });
  await expect(edit({ version: 1, remove: [examples[0].id] })).rejects.toMatchObject({ status: 409 });
  expect(await edit({ version: 1, remove: [examples[1].id] })).toMatchObject({ version: 3, example_count: 1 });
  await expect(edit({ add: [asking("c")], remove: ["nobody"] })).rejects.toThrow("There is no example nobody");
});

test("writers at once each get a version", async () => {
  const all = await Promise.all(["a", "b", "c"].map((question) => made("race", [asking(question)])));
  expect(all.map(({ dataset }) => dataset.version).sort()).toEqual([1, 2, 3]);
});

test("values are exact, search reads them decoded, and pages stay in their version", async () => {
  const text = '{"id":9007199254740993,"price":64.50,"note":"a\\u0000b\\ud83d \\"Straße\\""}';
  const { project, dataset, examples, edit, read } = await made("exact", [{ input: parseJson(text) }, asking("b")]);
  expect(stringifyJson((await read({ q: '"STRASSE"' })).map(({ input }) => input))).toBe(`[${text}]`);
  const { next_cursor: cursor } = await listExamples(dataset, { limit: 1 });
  const page = await listExamples(await edit({ remove: [examples[1].id] }), { limit: 1, cursor });
  expect(page.data).toEqual([examples[1]]);
  await expect(read({ version: 9 })).rejects.toThrow("The newest is 2");
  await expect(getDataset({ ...project, id: project.id + 1 }, dataset.id)).rejects.toMatchObject({ status: 404 });
});

test("whatever is done later, every version reads as it did", async () => {
  const step = fc.tuple(fc.nat(3), fc.nat(9), fc.array(fc.constantFrom("a", "b", "c"), { maxLength: 4 }));
  let run = 0;
  const holds = async (steps) => {
    const name = `history ${run++}`;
    const { project, dataset, examples, edit, read } = await made(name, [asking("a"), asking("b")]);
    const versions = new Map([[1, examples]]);
    for (const [kind, at, words] of steps) {
      const now = await read();
      const id = now[at % now.length]?.id;
      if (kind === 0 || !id)
        await made(
          name,
          words.map((word) => asking(word)),
        );
      else await edit([{ remove: [id] }, { update: [{ id, splits: words }] }, { add: [asking(`${at}`)] }][kind - 1]);
      versions.set((await getDataset(project, dataset.id)).version, await read());
    }
    for (const [version, then] of versions) expect(await read({ version })).toEqual(then);
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 6 }), holds), { seed: 5, numRuns: 8 });
});

test("a share of the examples joins a split, and a selection is removed", async () => {
  const { project, dataset, read } = await made(
    "bulk",
    Array.from({ length: 20 }, (_, n) => asking(`q${n}`)),
  );
  const bulk = (change) => changeSelected(project, dataset.id, bulkSchema.parse(change));
  const quarter = { action: "add_to_split", name: "test", percent: 25 };
  await bulk(quarter);
  expect(await bulk(quarter)).toMatchObject({ version: 2, splits: ["test"] });
  const [first, ...others] = await read({ split: "test" });
  expect(others).toHaveLength(4);
  await bulk({ action: "remove_from_split", name: "test", ids: [first.id] });
  await expect(bulk({ action: "remove", version: 2 })).rejects.toMatchObject({ status: 409 });
  expect(await bulk({ action: "remove", split: "test" })).toMatchObject({ example_count: 16, splits: [] });
});
