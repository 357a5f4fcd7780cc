/** The first characters of a line that stands between JSON records and is none: a comment or a Markdown fence. */
export const REMARK_MARKS = "/#`";

const REMARK = /^(\/\/|#|```)/;

export function isRemark(line: string): boolean {
  return REMARK.test(line);
}

/** The text from its first line that is neither blank nor a remark. */
export function afterRemarks(start: string): string {
  for (const { 0: line, index } of start.matchAll(/\S[^\r\n]*/g)) if (!isRemark(line)) return start.slice(index);
  return "";
}

/** What surrounds a table that was copied from a chat or a README. */
export function isFence(cells: string[]): boolean {
  return cells.length === 1 && /^```\w*\s*$/.test(cells[0] ?? "");
}
