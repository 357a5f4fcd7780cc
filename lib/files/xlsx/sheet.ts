import { MAX_COLUMNS } from "../limits";
import { badFile } from "../place";
import type { Archive } from "./archive";
import { isShownText, shownNumber, shownText } from "./shown";
import type { Workbook } from "./workbook";

/** Only the cells that hold something, so that one far to the right costs nothing. */
export type SheetRow = { row: number; cells: [column: number, text: string][] };

type Cell = { type: string; style: number; stored: string; formula: boolean };

function columnOf(address: string): number {
  return [...address.replace(/\d+$/, "")].reduce((sum, letter) => sum * 26 + Number.parseInt(letter, 36) - 9, 0) - 1;
}

function shown({ type, style, stored }: Cell, { strings, formats, from1904 }: Workbook): string {
  if (stored === "") return "";
  if (type === "s") return shownText(strings[Number(stored)] ?? "");
  if (type === "b") return stored === "1" || stored === "true" ? "TRUE" : "FALSE";
  return type === "n" ? shownNumber(stored, formats[style] ?? "General", from1904) : shownText(stored);
}

/** The rows that are not blank. */
export async function readSheet(archive: Archive, workbook: Workbook, part: string): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  let current: SheetRow = { row: 0, cells: [] };
  let column = -1;
  let cell: Cell = { type: "n", style: 0, stored: "", formula: false };
  const fault = (cause: string): Error => badFile(cause, { row: current.row, line: current.row });
  await archive.visit(part, {
    open(name, { r: address, t: type = "n", s: style = "0" }) {
      if (name === "row") [current, column] = [{ row: Number(address) || current.row + 1, cells: [] }, -1];
      if (name === "f") cell.formula = true;
      if (name !== "c") return;
      column = address && /^[a-z]+\d+$/i.test(address) ? columnOf(address) : column + 1;
      cell = { type, style: Number(style), stored: "", formula: false };
    },
    text(text, path) {
      if (path.at(-1) === "v" || isShownText(path)) cell.stored += text;
    },
    close(name) {
      if (name === "row" && current.cells.some(([, text]) => text.trim())) rows.push(current);
      if (name !== "c") return;
      if (cell.formula && cell.stored === "" && cell.type === "n") {
        throw fault("A formula has not been calculated. Open the workbook in a spreadsheet and save it");
      }
      const text = shown(cell, workbook);
      if (text === "") return;
      if (column >= MAX_COLUMNS) throw fault(`A table may have ${MAX_COLUMNS.toLocaleString("en")} columns`);
      current.cells.push([column, text]);
    },
  });
  return rows;
}
