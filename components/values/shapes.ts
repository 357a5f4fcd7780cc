import { isJsonObject, type Json, type JsonObject, stringifyJson } from "@/lib/json/exact";

const MAX_TABLE_COLUMNS = 4;
const MAX_CELL_LENGTH = 40;
const PREVIEW_LENGTH = 60;
const PREVIEW_FIELDS = 4;

export function isScalar(value: Json): boolean {
  return !Array.isArray(value) && !isJsonObject(value);
}

/** A string is itself, without quotes or escapes. */
export function asText(value: Json, indent?: number): string {
  return typeof value === "string" ? value : stringifyJson(value, indent);
}

/** A list reads best as a table when its records share a few short fields. */
export function asTable(list: Json[]): { columns: string[]; records: JsonObject[] } | null {
  if (list.length < 2 || !list.every(isJsonObject)) return null;
  const columns = Object.keys(list[0] ?? {});
  const short = (value: Json | undefined): boolean =>
    value !== undefined && isScalar(value) && asText(value).length <= MAX_CELL_LENGTH;
  const fits = (record: JsonObject): boolean =>
    Object.keys(record).length === columns.length &&
    columns.every((key) => Object.hasOwn(record, key) && short(record[key]));
  return columns.length > 0 && columns.length <= MAX_TABLE_COLUMNS && list.every(fits)
    ? { columns, records: list }
    : null;
}

/** One line, never cut through a character. */
export function oneLine(text: string, length = PREVIEW_LENGTH): string {
  const characters = [
    ...text
      .slice(0, 4 * length)
      .replace(/\s+/g, " ")
      .trim(),
  ];
  const cut = characters.length > length || text.length > 4 * length;
  return cut ? `${characters.slice(0, length).join("")}…` : characters.join("");
}

export type Preview = { key: string; text: string };

/** The arguments that best tell one call from another: plain values first, otherwise in the model's order. */
export function keyArguments(args: Json): Preview[] {
  if (!isJsonObject(args)) return args === null || args === "" ? [] : [{ key: "", text: oneLine(asText(args)) }];
  return Object.entries(args)
    .filter(([, value]) => value !== null && value !== "")
    .sort(([, a], [, b]) => Number(isScalar(b)) - Number(isScalar(a)))
    .slice(0, PREVIEW_FIELDS)
    .map(([key, value]) => ({ key, text: oneLine(asText(value)) }));
}
