import { format, isDateFormat } from "numfmt";

const DATE = "yyyy-mm-dd";
const DAYS_FROM_1900_TO_1904 = 1462;

/** ECMA-376, 18.8.30. The dates whose look depends on the reader's country are written as ISO 8601. */
export const BUILT_IN_FORMATS = new Map<number, string>([
  [1, "0"],
  [2, "0.00"],
  [3, "#,##0"],
  [4, "#,##0.00"],
  [9, "0%"],
  [10, "0.00%"],
  [11, "0.00E+00"],
  [12, "# ?/?"],
  [13, "# ??/??"],
  [15, "d-mmm-yy"],
  [16, "d-mmm"],
  [17, "mmm-yy"],
  [18, "h:mm AM/PM"],
  [19, "h:mm:ss AM/PM"],
  [20, "h:mm"],
  [21, "h:mm:ss"],
  [22, `${DATE} hh:mm`],
  [37, "#,##0;(#,##0)"],
  [38, "#,##0;(#,##0)"],
  [39, "#,##0.00;(#,##0.00)"],
  [40, "#,##0.00;(#,##0.00)"],
  [45, "mm:ss"],
  [46, "[h]:mm:ss"],
  [47, "mm:ss.0"],
  [48, "##0.0E+0"],
  ...[14, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id): [number, string] => [id, DATE]),
]);

/** A `t` holds text, unless it is in the reading aid above Japanese characters. */
export function isShownText(path: string[]): boolean {
  return path.at(-1) === "t" && path.at(-2) !== "rPh";
}

/** XML cannot hold control characters, so a workbook writes a carriage return as _x000D_. */
export function shownText(text: string): string {
  return text.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}

const plain = new Intl.NumberFormat("en-US", { useGrouping: false, maximumSignificantDigits: 15 });

/** As its format shows it. Without one it has all its digits, where a narrow column would show 1.23E+11. */
export function shownNumber(stored: string, pattern: string, from1904: boolean): string {
  const value = Number(stored);
  if (!Number.isFinite(value)) return stored;
  const general = /^(general|@)$/i.test(pattern);
  // A double would change its last digits.
  if (/^-?\d{16,}$/.test(stored) && (general || /^[0#]+$/.test(pattern))) return stored;
  if (general) return plain.format(value);
  try {
    const isDay = from1904 && isDateFormat(pattern) && !/\[[hms]+\]/i.test(pattern);
    return format(pattern, isDay ? value + DAYS_FROM_1900_TO_1904 : value, { nbsp: false }).trim();
  } catch {
    return plain.format(value);
  }
}
