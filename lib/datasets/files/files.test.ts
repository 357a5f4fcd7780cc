import fc from "fast-check";
import { expect, test } from "vitest";
import { db, transaction } from "@/lib/db/client";
import { exactNumber } from "@/lib/json/exact";
import { ensureProject } from "@/lib/projects/store";
import { useDatabase } from "@/lib/testing/database";
import { jsonLines, withFile } from "@/lib/testing/files";
import { createDataset, examplesOf } from "../store";
import { exportDataset } from "./export";
import { previewFile, readExamples } from "./read";
import { mappingSchema, uploadQuerySchema } from "./schema";
import { saveUpload } from "./upload";

useDatabase();

const read = (content, mapping = {}) =>
  withFile(content, (file) => readExamples(file, uploadQuerySchema.parse({ name: "any", ...mapping })));
const shop = () => ensureProject(db(), "shop");
const upload = async (content, query) =>
  saveUpload(await shop(), uploadQuerySchema.parse(query), await read(content, query));

test("columns are inputs unless they are named, and change type only on request", async () => {
  const csv = 'q,"zip, short",answer,calls,set,by,junk\nWhere?,00742,Here,"[{""n"":1.50}]","test, hard",,x';
  const { examples } = await read(csv, {
    output_key: "ANSWER",
    expected_keys: "calls",
    json_keys: "calls",
    metadata_keys: ["zip, short", "by, "],
    split_keys: "set",
    ignore_keys: "junk",
  });
  expect(examples).toEqual([
    {
      input: { q: "Where?" },
      expected: { output: "Here", calls: [{ n: expect.objectContaining({ digits: "1.50" }) }] },
      metadata: { "zip, short": "00742", by: "" },
      splits: ["test", "hard"],
    },
  ]);
  const record = { input: { q: "a" }, expected: { output: "b" } };
  expect((await read([record])).examples[0].input).toEqual(record);
  expect((await read([record], { nested: "true" })).examples).toMatchObject([record]);
});

test.each([
  ["q,a\n", {}, "no rows under its header"],
  ["q,a\n1,2", { expected_keys: "b" }, 'expected_keys: The file has no column "b". It has "q", "a"'],
  ["q,a\n1,2", { expected_keys: "q,a" }, "No column is left as an input"],
  ["q,a\n1,{}\n2,{", { json_keys: "a" }, "Row 3: a is not JSON"],
  ['{"q":1}\n{"a":2}', { expected_keys: "a" }, "Record 2 (line 2): It has no input"],
  ['{"input":{"q":1},"answer":2}', { nested: "true" }, 'Record 1 (line 1): Unrecognized key: "answer"'],
  [jsonLines([{ q: "a" }, { q: "x".repeat(9 * 2 ** 20) }]), {}, "Record 2 (line 2): An example may be 8 MB"],
])("a bad file names the row and the cause (%#)", async (content, mapping, message) => {
  await expect(read(content, mapping)).rejects.toThrow(message);
});

test("a preview gives the columns even when the mapping is wrong", async () => {
  const preview = await withFile("q;a\nWhere?;\nWhen?;Now", (file) =>
    previewFile(file, mappingSchema.parse({ ignore_keys: "q,a" })),
  );
  expect(preview.columns.map(({ sample }) => sample)).toEqual(["Where?", "Now"]);
  expect(preview.problem).toBe("No column is left as an input");
});

test("appending leaves out what is there, and an edited export keeps its ids", async () => {
  await upload("q\na\nb", { name: "grown" });
  const grown = await upload("q\nb\nc", { name: "grown", mode: "append" });
  expect(grown).toMatchObject({ version: 2, example_count: 3, notes: [expect.stringContaining("left out: 1")] });
  const before = await examplesOf(await shop(), grown.id);
  await upload((await (await exportDataset(grown, {}, "csv")).text()).replace("\nb,", "\nother,"), { name: "grown" });
  expect((await examplesOf(await shop(), grown.id))[1]).toEqual({ ...before[1], input: { q: "other" } });
});

test("both exports import again as the same examples, and no cell is a formula", async () => {
  const text = fc.string({ unit: fc.constantFrom(..."a'=-1\",; \t\r\n\0\u2028😀", "\ud83d"), maxLength: 4 });
  const value = fc.oneof(text, text, text, fc.constantFrom(null, 3, exactNumber("64.50"), [{ a: "=b" }]));
  const key = fc.constantFrom("a", "b.c", "d ", "e:json", "");
  const part = (minKeys) => fc.dictionary(key, value, { minKeys, maxKeys: 2, noNullPrototype: true });
  const example = fc.record({ input: part(1), expected: part(0), metadata: part(0), splits: fc.subarray(["=x", "y"]) });
  const project = await shop();
  const returns = async (given) => {
    const { dataset, examples } = await transaction((tx) => createDataset(tx, project, "round", given));
    const [csv, jsonl] = await Promise.all(
      ["csv", "jsonl"].map(async (format) => (await exportDataset(dataset, {}, format)).text()),
    );
    const sides = [examples, (await read(csv)).examples, (await read(jsonl)).examples];
    const [mine, ...others] = sides.map((side) => JSON.parse(JSON.stringify(side)));
    expect(others).toEqual([mine, mine]);
    const cells = (await read(csv, { ignore_keys: "example_id" })).examples.flatMap(({ input }) =>
      Object.values(input),
    );
    expect(cells.filter((cell) => /^\s*=/.test(cell))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(fc.array(example, { minLength: 1, maxLength: 3 }), returns), {
    seed: 3,
    numRuns: 40,
  });
});
