import { toNumber } from "@/components/format/numbers";
import { type ChoiceDraft, numberOf, typed } from "@/components/rubrics/rubric-draft";
import type { Catalogue, Definition, Level } from "@/lib/evaluators/schema";
import { isExactNumber, type Json, type JsonObject, stringifyJson, tryParseJson } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { variablesOf } from "@/lib/prompts/template";

export type CheckKind = Catalogue["checks"][number];

/** An evaluator's form. Settings are text while they are being typed, and an empty one is left out. */
export type Draft = {
  level: Level;
  description: string;
  tool: string;
  mapping: Record<string, string>;
  texts: Record<string, string>;
  choices: ChoiceDraft[];
};

/** A check's settings, each with its JSON Schema. */
export function settingsOf(check: CheckKind): [string, JsonObject][] {
  return Object.entries(objectOf(check.settings.properties)).map(([name, schema]) => [name, objectOf(schema)]);
}

function textOfSetting(value: Json | undefined): string {
  if (Array.isArray(value)) return value.join(", ");
  if (isExactNumber(value)) return `${toNumber(value)}`;
  return value === undefined || value === null ? "" : typeof value === "object" ? stringifyJson(value, 2) : `${value}`;
}

const JUDGE_DEFAULTS = {
  model: "",
  template: "",
  needs: "nothing",
  direction: "higher",
  threshold: 1,
  max_characters: 200_000,
};

export function draftOf(start: Partial<Definition>, check: CheckKind | undefined): Draft {
  const given = start as JsonObject;
  const defaults = check
    ? settingsOf(check).map(([name, schema]) => [name, schema.default] as const)
    : Object.entries(JUDGE_DEFAULTS);
  const texts = Object.fromEntries(
    defaults.map(([name, value]) => [name, textOfSetting(name in given ? given[name] : value)]),
  );
  const choices = start.choices ?? [
    { label: "pass", value: 1 },
    { label: "fail", value: 0 },
  ];
  return {
    level: start.level ?? "conversation",
    description: start.description ?? "",
    tool: start.tool ?? "",
    mapping: start.mapping ?? {},
    texts: { ...texts, temperature: typed(start.settings?.temperature ?? null) },
    choices: choices.map(({ label, value }, id) => ({ id, label, value: typed(value) })),
  };
}

/** Each input that is read from the item, and where from unless it is mapped. */
export function inputsOf({ texts }: Draft, check: CheckKind | undefined): [string, string][] {
  if (check) return Object.entries(check.inputs).filter(([name]) => !texts[name]);
  return variablesOf(texts.template ?? "").map((name) => [name, name]);
}

function settingOf(text: string, { type, title }: JsonObject): Json {
  if (type === "string") return text;
  if (type === "array") return text.split(",").flatMap((name) => name.trim() || []);
  if (type === "boolean") return text === "true";
  if (type !== "object") return Number(text);
  const value = tryParseJson(text);
  if (value === undefined) throw new Error(`${title}: This is not JSON`);
  return value;
}

function judgeOf({ texts, choices }: Draft, start: Partial<Definition>): object {
  const { model, template, needs, direction, threshold = "", max_characters, temperature = "" } = texts;
  if (!model) throw new Error("Choose the judge's model");
  return {
    type: "judge",
    model,
    template,
    needs,
    direction,
    choices: choices.map(({ label, value }) => ({ label, value: numberOf(value) })),
    threshold: numberOf(threshold),
    max_characters: Number(max_characters),
    settings: { ...start.settings, temperature: numberOf(temperature) ?? undefined },
  };
}

/** Throws what only the form can know is wrong. The server checks the rest. */
export function definitionOf(draft: Draft, check: CheckKind | undefined, start: Partial<Definition>): object {
  const { level, description, tool, mapping, texts } = draft;
  const mapped = inputsOf(draft, check).flatMap(([name, path]) =>
    Object.hasOwn(mapping, name) && mapping[name] && mapping[name] !== path ? [[name, mapping[name]]] : [],
  );
  const common = { level, description, mapping: Object.fromEntries(mapped), ...(level === "step" && tool && { tool }) };
  if (!check) return { ...common, ...judgeOf(draft, start) };
  const settings = settingsOf(check).flatMap(([name, schema]) =>
    texts[name] ? [[name, settingOf(texts[name], schema)]] : [],
  );
  return { ...common, type: check.type, ...Object.fromEntries(settings) };
}
