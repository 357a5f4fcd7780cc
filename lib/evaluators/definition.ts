import { z } from "zod";
import { ApiError } from "@/lib/api/errors";
import { parsed } from "@/lib/api/route";
import type { JsonObject } from "@/lib/json/exact";
import { CHECKS } from "./checks";
import { FIELDS, isPath } from "./fields";
import { pathsOf } from "./judge/request";
import { TEMPLATES } from "./judge/templates";
import { commonSchema, type Definition, JUDGE, judgeSettingsSchema } from "./schema";

/** What was read from the API can be sent back to it. */
const READ_ONLY = ["name", "version", "archived", "created_at"];

function oneOf(field: string, names: string[]): ApiError {
  return new ApiError(400, `${field}: Expected one of: ${names.join(", ")}`);
}

function withTemplate({ from_template: name, ...given }: JsonObject): JsonObject {
  if (name === undefined) return given;
  const template = TEMPLATES.find((one) => one.name === name);
  if (!template)
    throw oneOf(
      "from_template",
      TEMPLATES.map((one) => one.name),
    );
  return { type: JUDGE, ...template, ...given };
}

function checkPaths({ mapping, tool, level }: Definition, defaults: Record<string, string>): void {
  if (tool !== undefined && level !== "step") throw new ApiError(400, "tool: Only an evaluator of steps can have one");
  for (const [name, path] of Object.entries({ ...defaults, ...mapping })) {
    if (!Object.hasOwn(defaults, name)) throw new ApiError(400, `mapping.${name}: This evaluator has no such input`);
    if (isPath(path)) continue;
    const starts = Object.keys(FIELDS).join(", ");
    throw new ApiError(400, `mapping.${name}: "${path}" is no path. Map it to one that starts with one of: ${starts}`);
  }
}

/** A definition with all its defaults, or a 400 that says what is wrong. A misspelt setting is refused, not ignored. */
export function readDefinition(body: JsonObject): Definition {
  const given = withTemplate(body);
  const { type, level } = parsed(commonSchema, given);
  const check = CHECKS.find((one) => one.type === type);
  if (!check && type !== JUDGE) throw oneOf("type", [JUDGE, ...CHECKS.map((one) => one.type)]);
  if (check && !check.levels.includes(level)) throw oneOf("level", [...check.levels]);
  const definition = parsed(z.intersection(commonSchema, check?.settings ?? judgeSettingsSchema), given) as Definition;
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(definition, key) && !READ_ONLY.includes(key));
  if (unknown !== undefined) throw new ApiError(400, `${unknown}: ${type} has no such setting`);
  if (check && definition.direction !== "higher") throw new ApiError(400, "direction: A code check gives 1 for a pass");
  checkPaths(definition, check?.inputs ?? pathsOf({ template: definition.template ?? "", mapping: {} }));
  return definition;
}
