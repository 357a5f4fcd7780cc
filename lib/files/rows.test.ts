import { gzipSync } from "node:zlib";
import fc from "fast-check";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { isApiError } from "@/lib/api/errors";
import { stringifyJson } from "@/lib/json/exact";
import { collect, jsonLines, withFile } from "@/lib/testing/files";
import { CSV_START, csvLine } from "./csv-writer";
import { openRows } from "./rows";
import { spool } from "./spool";

const read = (content) =>
  withFile(content, async (file) => {
    const table = await openRows(file);
    const rows = await collect(table.rows());
    return { ...table, notes: [...table.notes], rows, values: rows.map((row) => row.value) };
  });
const values = async (content) => (await read(content)).values;

const ROWS = [
  { id: "00742", note: "Café “crème” – 5 €" },
  { id: "9007199254740993", note: "" },
];
const CSV = "id,note\n00742,Café “crème” – 5 €\n9007199254740993,\n";

describe.each([
  ["CSV", CSV],
  ["TSV", CSV.replaceAll(",", "\t")],
  ["JSON", JSON.stringify(ROWS, null, 2)],
  ["JSON", jsonLines(ROWS)],
])("%s (%#)", (format, text) => {
  test.each([
    ["UTF-8", false],
    ["UTF-8", true],
    ["UTF-16LE", true],
    ["UTF-16LE", false],
    ["UTF-16BE", true],
    ["UTF-16BE", false],
    ["UTF-32LE", true],
    ["Windows-1252", false],
  ])("reads in %s, with a byte-order mark: %s", async (encoding, addBOM) => {
    expect(await read(iconv.encode(text, encoding, { addBOM }))).toMatchObject({ format, encoding, values: ROWS });
  });

  test.each(["\r\n", "\r", "\n\n", "\r\r\n", "\n \t\n"])("reads with lines that end in %j", async (end) => {
    expect(await values(end + text.replaceAll("\n", end))).toEqual(ROWS);
  });

  test("reads inside a Markdown fence", async () => {
    expect(await values(`\`\`\`${format.toLowerCase()}\n${text}\n\`\`\`\n`)).toEqual(ROWS);
  });

  test.each(["// Exported today", "# Exported today"])("reads under %s, and says so", async (comment) => {
    expect(await read(`${comment}\n${text}`)).toMatchObject({
      values: ROWS,
      notes: [expect.stringContaining("left out")],
    });
  });

  test("reads gzipped", async () => expect(await values(gzipSync(text))).toEqual(ROWS));
});

test.each([
  ["semicolons, with commas in the cells", "a;b\n1,5;x\n2,5;y", ["1,5", "x"]],
  ["bars", "a|b\n1|x", ["1", "x"]],
  ["a sep= line", "sep=;\na;b\n1,2,3;x", ["1,2,3", "x"]],
  ["a title", "Labels for March\na,b\n1,x\n2,y", ["1", "x"]],
  ["a title that a spreadsheet padded", "Labels for March,\n,\na,b\n1,x", ["1", "x"]],
  ["a title with another delimiter", "Labels, March\n\na;b\n1;x", ["1", "x"]],
  ["quoted cells", 'a,b\n"one\r\ntwo, ""three""",5" nails', ['one\r\ntwo, "three"', '5" nails']],
  ["empty columns at the edges", ",a,b,,\n,1,x,,\n,,,,", ["1", "x"]],
  ["spaces around the header", " a , b\n 1 ,x", [" 1 ", "x"]],
  ["a space after each delimiter", 'a, b\n1, "x, y"', ["1", "x, y"]],
  ["a NUL and U+2028", "a,b\n1\0,x\u2028y", ["1\0", "x\u2028y"]],
])("a table with %s", async (_, text, [a, b]) => {
  expect((await values(text))[0]).toEqual({ a, b });
});

test("one column keeps its commas", async () => {
  expect(await values("question\nHi, there\nWell, why?")).toEqual([
    { question: "Hi, there" },
    { question: "Well, why?" },
  ]);
});

test("no column is lost to its name, and what was assumed is said", async () => {
  const { values, notes } = await read("Title,,,\n,a,a,__proto__\n0,1,2,3");
  expect(JSON.stringify(values)).toBe('[{"column_1":"0","a":"1","a_2":"2","__proto__":"3"}]');
  expect(notes).toEqual(
    ["Row 1 is above the header", '"a_2"', "no name"].map((words) => expect.stringContaining(words)),
  );
});

test("a last row that looks like a total is kept, and pointed out", async () => {
  const { values, notes } = await read("item,price\nTea,2\nTotal,2");
  expect([values.length, notes]).toEqual([2, [expect.stringContaining("Row 3 looks like a total")]]);
});

test("JSON keeps its digits, and U+2028 ends no line", async () => {
  const line = '{"n":9007199254740993,"price":64.50,"text":"a\u2028b\\ud83d\\u0000"}';
  expect((await values(`${line}\n${line}`)).map((row) => stringifyJson(row))).toEqual([line, line]);
});

test("Python's NaN is a missing value, but not inside text", async () => {
  expect(await values('{"a": NaN, "b": "NaN \\" NaN", "c": -Infinity}')).toEqual([
    { a: null, b: 'NaN " NaN', c: "-Infinity" },
  ]);
});

test("a list under `data` is the rows only when it is the whole file", async () => {
  const wrapped = { data: ROWS };
  expect(await values({ version: 1, ...wrapped })).toEqual(ROWS);
  expect(await values(jsonLines([wrapped, wrapped]))).toEqual([wrapped, wrapped]);
});

test("half an emoji does not turn a UTF-8 file into Windows-1252", async () => {
  const { encoding, values, notes } = await read(Buffer.from("a,b\né,😀").subarray(0, -2));
  expect([encoding, values, notes.length]).toEqual(["UTF-8", [{ a: "é", b: "\uFFFD" }], 1]);
});

test.each([
  ["", "The file is empty"],
  ['a,b\n"x\ny",1\n\n1,2,3\n4,5', "Row 4 (line 5): The header has 2 cells, and this row has 3"],
  ["a,b,c\n1,2,3\n4,5", "Row 3: The header has 3 cells, and this row has 2"],
  ['a,b\n1,2\n3,"four\n5,6', "Row 3: A cell opens a quote that is never closed"],
  ['{"a":1}\r\n\r\n{"a":oops}', "Record 2 (line 3): It is not JSON"],
  ['{"a":1}\n// Note\n/tmp/a', 'Record 2 (line 3): It is not JSON. It begins "/tmp/a"'],
  ['{"a":1}\n{"a":"x\n{"a":3}', "Record 2 (line 2): A quote is not closed on line 2"],
  ['[{"a":1},\n{"a":2', "Record 2 (line 2): It is cut short"],
  ['[{"a":1},\n{"a":2}', "The file is cut short"],
  ['[{"a":1},\n7]', "Record 2 (line 2): Expected an object"],
  [`{"a":${"[".repeat(9000)}${"]".repeat(9000)}}`, "nested more than 512 levels"],
  [Buffer.from("PK\x03\x04 and so on"), "Excel workbook"],
  [iconv.encode("名前,質問\n太郎,こんにちは", "shift_jis"), "Save it as UTF-8"],
  [iconv.encode("имя,вопрос\nИван,привет", "windows-1251"), "Save it as UTF-8"],
  [gzipSync(CSV).subarray(0, -9), "damaged gzip"],
])("a bad file names the place and the cause (%#)", async (content, message) => {
  await expect(read(content)).rejects.toMatchObject({ status: 400, message: expect.stringContaining(message) });
});

test("the size limit holds after decompression too", async () => {
  for (const bytes of [Buffer.alloc(2000), gzipSync(Buffer.alloc(2000))]) {
    await expect(spool([bytes], 1000)).rejects.toMatchObject({ status: 413 });
  }
});

test("characters, quotes and line ends that straddle chunks of a long file read whole", async () => {
  const rows = Array.from({ length: 40_000 }, (_, n) => ({ n: String(n), text: `😀"é\\\r\n${"語".repeat(n % 7)}` }));
  const csv = csvLine(["n", "text"]) + rows.map((row) => csvLine(Object.values(row))).join("");
  for (const content of [csv, jsonLines(rows), iconv.encode(csv, "UTF-16LE")]) {
    expect(JSON.stringify(await values(content))).toBe(JSON.stringify(rows));
  }
});

test("no written cell runs as a formula, and numbers stay numbers", () => {
  expect(csvLine(["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =1", "\tx", "＝1", -5, "-0.50", null, { a: 1 }])).toBe(
    `'=1+1,'+cmd,'-2+3,'@SUM(A1),' =1,"'\tx",'＝1,-5,-0.50,,"{""a"":1}"\r\n`,
  );
});

const piece = fc.constantFrom(...',;|"\t\n\r ab1é😀{}[]:\\', "sep=", '{"a":', "NaN");

test("a written table reads back the same", async () => {
  const cell = fc.string({ unit: piece }).map((text) => `x${text}`);
  await fc.assert(
    fc.asyncProperty(fc.array(fc.record({ a: cell, b: cell })), async (rows) => {
      const text = CSV_START + [["a", "b"], ...rows.map(({ a, b }) => [a, b])].map(csvLine).join("");
      expect(await values(text)).toEqual(rows);
    }),
    { seed: 11, numRuns: 400 },
  );
});

test("no input crashes the reader", async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(fc.uint8Array(), fc.string({ unit: piece, size: "medium" })), (content) =>
      read(content).then(() => true, isApiError),
    ),
    { seed: 12, numRuns: 1500 },
  );
});
