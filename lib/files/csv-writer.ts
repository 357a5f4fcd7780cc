import { isExactNumber, type Json } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { clean } from "@/lib/text/clean";

/** Without it Excel reads UTF-8 as the system's code page. */
export const CSV_START = "\uFEFF";

/** What a spreadsheet takes for a formula: https://owasp.org/www-community/attacks/CSV_Injection */
const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/;
const PLAIN_NUMBER = /^[-+]?\d+(\.\d+)?([eE][-+]?\d+)?$/;

function runs(text: string): boolean {
  return FORMULA.test(text) && !PLAIN_NUMBER.test(text);
}

/** A cell without the apostrophe that `csvLine` put before it. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && runs(cell.slice(1)) ? cell.slice(1) : cell;
}

function cellOf(value: Json | undefined): string {
  const given = clean(isExactNumber(value) ? value.digits : (textOf(value) ?? ""));
  const text = runs(given) ? `'${given}` : given;
  return /[",;|\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row of RFC 4180. Structure is written as JSON, and text that would run as a formula gets an apostrophe first. */
export function csvLine(cells: (Json | undefined)[]): string {
  return `${cells.map(cellOf).join(",") || '""'}\r\n`;
}
