import { commonest, MAX_TITLE_ROWS } from "../csv-layout";
import { type CsvRow, namedRows } from "../csv-reader";
import { badFile } from "../place";
import type { Spool } from "../spool";
import { openArchive } from "./archive";
import { readSheet, type SheetRow } from "./sheet";
import { readWorkbook } from "./workbook";

export type Sheet = { sheets: string[]; sheet: string; notes: Set<string>; rows(): ReturnType<typeof namedRows> };

/** Lone cells above a wider table are titles. Above one column, only a gap tells a title from the header. */
function titleRows(rows: SheetRow[]): number {
  const at = rows.slice(0, MAX_TITLE_ROWS).findIndex(({ cells }) => cells.length > 1);
  const [above, header] = [rows[at - 1], rows[at]];
  if (!above || !header) return 0;
  const isWide = commonest(rows.slice(at).map(({ cells }) => cells.length)) > 1;
  return isWide || header.row > above.row + 1 ? above.row : 0;
}

function* gridOf(rows: SheetRow[]): Generator<CsvRow<string[]>> {
  const width = rows.reduce((most, { cells }) => cells.reduce((own, [at]) => Math.max(own, at + 1), most), 0);
  for (const { row, cells } of rows) {
    const value = new Array<string>(width).fill("");
    for (const [column, text] of cells) value[column] = text;
    yield { value, place: { row, line: row } };
  }
}

/** The sheet of this name, or else the first that holds anything. */
export async function openSheet(file: Spool, wanted: string | undefined): Promise<Sheet> {
  const archive = await openArchive(file);
  const workbook = await readWorkbook(archive);
  const sheets = workbook.sheets.map(({ name }) => name);
  if (wanted !== undefined && !sheets.includes(wanted)) {
    throw badFile(`The workbook has no sheet named ${JSON.stringify(wanted)}. It has ${sheets.join(", ")}`);
  }
  for (const { name, part } of workbook.sheets.filter(({ name }) => name === (wanted ?? name))) {
    const rows = await readSheet(archive, workbook, part);
    if (rows.length === 0 && wanted === undefined) continue;
    const notes = new Set(sheets.length > 1 ? [`Of ${sheets.length} sheets, ${JSON.stringify(name)} was read`] : []);
    const layout = { delimiter: "", skipped: titleRows(rows) };
    return { sheets, sheet: name, notes, rows: () => namedRows(gridOf(rows), layout, notes) };
  }
  throw badFile("The workbook is empty");
}
