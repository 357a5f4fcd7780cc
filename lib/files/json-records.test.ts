import fc from "fast-check";
import { expect, test } from "vitest";
import { collect } from "@/lib/testing/files";
import { jsonRecords } from "./json-records";

/** Text that arrives `size` characters at a time. */
function inChunks(text, size) {
  return {
    notes: new Set(),
    async *chunks() {
      for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
    },
  };
}

const underItems = (key) => key === "items";

test("records and their lines do not depend on where the chunks end", async () => {
  const value = fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\[]{},:\n\r\u2028a😀') });
  const records = fc.array(value.map((item) => JSON.parse(JSON.stringify({ item, list: [item] }))));
  await fc.assert(
    fc.asyncProperty(
      records,
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom("\n", "\r\n", "\r"),
      async (all, size, end) => {
        const lines = all.map((record) => JSON.stringify(record));
        for (const text of [
          lines.join(end),
          `[${lines.join(`,${end}`)}]`,
          `{"n":1,"items":[${lines.join(`,${end}`)}]}`,
        ]) {
          const found = await collect(jsonRecords(inChunks(text, size), underItems));
          expect(found.map(({ value, place }) => [value, place])).toEqual(
            all.map((record, index) => [record, { record: index + 1, line: index + 1 }]),
          );
        }
      },
    ),
    { seed: 10, numRuns: 200 },
  );
});

test("a record is handed over before the rest of the file is read", async () => {
  let read = 0;
  async function* chunks() {
    yield '{"items":[';
    for (; read < 1000; read++) yield '{"a":1},';
  }
  await jsonRecords({ notes: new Set(), chunks }, underItems).next();
  expect(read).toBeLessThan(2);
});

test("a record that never ends stops at the limit", async () => {
  async function* chunks() {
    yield '[{"a":1},\n{"text":"';
    for (let megabytes = 0; megabytes < 70; megabytes++) yield "x".repeat(2 ** 20);
  }
  await expect(collect(jsonRecords({ notes: new Set(), chunks }))).rejects.toThrow(
    "Record 2 (line 2): It is larger than 64 MB",
  );
});
