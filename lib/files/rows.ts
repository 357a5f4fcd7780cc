import { isJsonObject, type Json, type JsonObject } from "@/lib/json/exact";
import { csvRows, layoutOf } from "./csv-reader";
import { jsonRecords } from "./json-records";
import { badFile, type Place } from "./place";
import { afterRemarks } from "./remarks";
import type { Spool } from "./spool";
import { openText, startOf, type TextFile } from "./text";
import { openSheet } from "./xlsx/table";

export type Row = { value: JsonObject; place: Place };

export type Table = Pick<TextFile, "encoding" | "notes"> & {
  format: "CSV" | "TSV" | "JSON" | "xlsx";
  /** Of a workbook: the one that is read, and all that are not hidden. */
  sheet?: string;
  sheets?: string[];
  /** May be called again, so a caller can check every row before it uses any. Notes are complete after a reading. */
  rows(): AsyncGenerator<Row>;
};

/** A CSV header may begin with a bracket too, as in `[id],[name]`. */
const OPENS_JSON = /^\s*(\{\s*["'}]|\[\s*[[\]{"]|\[[\d\s.,-]+\]\s*$|[[{]\s*$)/;

const ZIP = "504b0304";

const WRAPPERS = ["data", "rows", "records", "items", "examples", "results"];

/** A file's rows as objects, whether it is CSV, TSV, xlsx, a JSON array or JSON Lines. Cells of a table are strings. */
export async function openRows(file: Spool, sheet?: string): Promise<Table> {
  if ((await file.read(0, 4)).toString("hex") === ZIP)
    return { format: "xlsx", encoding: "UTF-8", ...(await openSheet(file, sheet)) };
  const text = await openText(file);
  const { encoding, notes } = text;
  const { start, whole } = await startOf(text, 1);
  if (whole && start.trim() === "") throw badFile("The file is empty");
  if (OPENS_JSON.test(afterRemarks(start))) return { format: "JSON", encoding, notes, rows: () => jsonRows(text) };
  const layout = await layoutOf(text);
  return { format: layout.delimiter === "\t" ? "TSV" : "CSV", encoding, notes, rows: () => csvRows(text, layout) };
}

/** `{"data": [...]}` holds the rows only when it is the whole file: on each of many lines it is a row itself. */
async function wrapperOf(text: TextFile): Promise<string | undefined> {
  let wrapper: string | undefined;
  let objects = 0;
  const unwraps = (key: string, first: Json | undefined): boolean => {
    const holdsRows = WRAPPERS.includes(key) && (first === undefined || isJsonObject(first));
    if (holdsRows && objects++ === 0) wrapper = key;
    return holdsRows;
  };
  for await (const { list } of jsonRecords({ ...text, notes: new Set() }, unwraps)) {
    if (list?.key === undefined || objects > 1) return undefined;
  }
  return objects === 1 ? wrapper : undefined;
}

async function* jsonRows(text: TextFile): AsyncGenerator<Row> {
  const wrapper = await wrapperOf(text);
  if (wrapper) text.notes.add(`The rows were taken from \`${wrapper}\``);
  for await (const { value, place } of jsonRecords(text, wrapper ? (key) => key === wrapper : undefined)) {
    if (!isJsonObject(value)) throw badFile('Expected an object, such as {"question": "..."}', place);
    yield { value, place };
  }
}
