import { numberInCell } from "@/lib/files/numbers";
import { badFile } from "@/lib/files/place";
import { isExactNumber, type Json, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { type Answer, grade } from "@/lib/rubrics/answers";
import type { Rubric } from "@/lib/rubrics/schema";
import { ID_FIELDS, type Mapping } from "./schema";

/** "Session ID" is session_id. */
const plain = (column: string): string =>
  column
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

function firstOf(columns: string[], names: readonly string[]): string | undefined {
  return names.flatMap((name) => columns.filter((column) => plain(column) === name))[0];
}

/** One score a row, as in an export, rather than one score name a column. */
function isLong(columns: string[]): boolean {
  return (
    firstOf(columns, ["name"]) !== undefined && firstOf(columns, ["label", "labels", "value", "score"]) !== undefined
  );
}

/** Fills in what was not given. Of the columns, only those that bear a rubric's name are guessed to be scores. */
export function guessMapping(all: string[], given: Mapping, rubricNames: string[], guess: boolean): Mapping {
  const columns = guess ? all : [];
  const id_key = given.id_key ?? firstOf(columns, [...ID_FIELDS, "conversation", "session", "trace", "span", "id"]);
  const named = ID_FIELDS.find((field) => [field, field.replace("_id", "")].includes(plain(id_key ?? "")));
  const rubrics = columns.filter((column) => rubricNames.includes(plain(column)));
  return {
    id_key,
    match: given.match ?? named ?? "conversation_id",
    score_keys: given.score_keys ?? (isLong(all) ? undefined : rubrics),
    author_key: given.author_key ?? firstOf(columns, ["author", "reviewer", "annotator", "rater"]),
    explanation_key:
      given.explanation_key ?? firstOf(columns, ["explanation", "comment", "comments", "reason", "note", "notes"]),
  };
}

export function checkMapping(columns: string[], { id_key, score_keys, author_key, explanation_key }: Mapping): void {
  const has = `The file has: ${columns.slice(0, 30).join(", ")}`;
  if (id_key === undefined) throw badFile(`Choose the column that names each row's conversation (id_key). ${has}`);
  if (score_keys?.length === 0) throw badFile(`Choose the columns that hold labels (score_keys). ${has}`);
  for (const key of [id_key, author_key, explanation_key, ...(score_keys ?? [])]) {
    if (key !== undefined && !columns.includes(key)) throw badFile(`There is no column "${key}". ${has}`);
  }
}

/** An empty cell is absent, and the apostrophe that an export puts before a formula is not part of the text. */
function cellText(value: Json | undefined): string | undefined {
  const text = (isExactNumber(value) ? value.digits : textOf(value))?.replace(/^'(?=[\t\r\n]|\s*[=+\-@＝＋－＠])/, "");
  return text?.trim() ? text : undefined;
}

function numberIn(text = ""): number | undefined {
  return /^\s*(true|false)\s*$/i.test(text) ? Number(/t/i.test(text)) : numberInCell(text);
}

/** A cell is a label, and a value too if it is a number. Under a rubric, 1 can stand for pass, and a list for choices. */
function answerIn(text: string, rubric: Rubric | undefined): Answer {
  const value = numberIn(text);
  const readings: Answer[] = [
    { label: text.trim() },
    { value },
    { labels: text.trim().split(/\s*[,;|]\s*/) },
    { explanation: text },
  ];
  return readings.find((answer) => rubric && typeof grade(rubric, answer) !== "string") ?? { label: text, value };
}

export type Unchecked = Record<string, unknown>;

/** The scores in one row, still to be validated. A target in the metadata is under `meta.KEY`. */
export function scoresOfRow(row: JsonObject, mapping: Mapping, rubrics: Map<string, Rubric>): Unchecked[] {
  const cell = (key: string | undefined): string | undefined =>
    key === undefined || !Object.hasOwn(row, key) ? undefined : cellText(row[key]);
  const field = (...names: string[]): string | undefined => cell(firstOf(Object.keys(row), names));
  const texts = (names: readonly string[]): Unchecked => Object.fromEntries(names.map((name) => [name, field(name)]));
  const { id_key, match = "conversation_id", score_keys } = mapping;
  const common = {
    ...(score_keys ? {} : texts([...ID_FIELDS, "message_id", "step_id", "quote", "source", "key"])),
    [match]: cell(id_key)?.trim(),
    author: cell(mapping.author_key),
    explanation: cell(mapping.explanation_key),
  };
  if (score_keys) {
    return score_keys.flatMap((key) => {
      const label = cell(key);
      const rubric = rubrics.get(key) ?? rubrics.get(plain(key));
      return label === undefined ? [] : { ...common, name: rubric?.name ?? key, ...answerIn(label, rubric) };
    });
  }
  const json = (name: string): Json | undefined => {
    const text = field(name);
    return text === undefined ? undefined : (tryParseJson(text) ?? text);
  };
  if (numberIn(field("deleted")) === 1) return [];
  const value = field("value", "score");
  const passed = numberIn(field("passed"));
  const labels = json("labels") ?? (field("rubric_version") ? [] : undefined);
  return [
    {
      ...common,
      name: field("name"),
      label: field("label"),
      labels,
      value: numberIn(value) ?? value,
      // Beside a label, a column of this name is about something else.
      error: (field("label") ?? value) ? undefined : field("error"),
      evaluator_version: numberIn(field("evaluator_version")),
      passed: passed === undefined ? null : passed === 1,
      correction: json("correction"),
      meta: json("meta"),
    },
  ];
}
