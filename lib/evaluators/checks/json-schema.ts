import { z } from "zod";
import { stringifyJson, tryParseJson } from "@/lib/json/exact";
import { jsonObjectSchema } from "@/lib/json/schema";
import { violation } from "../json-schema";
import { defineCheck, usable } from "./check";

const MAX_SCHEMA = 100_000;

export const jsonSchemaCheck = defineCheck({
  type: "json_schema",
  title: "JSON Schema",
  about: "The output is JSON, and fits a schema.",
  inputs: { output: "output" },
  settings: z.object({
    schema: jsonObjectSchema
      .refine((schema) => stringifyJson(schema).length <= MAX_SCHEMA, {
        error: `A schema may have ${MAX_SCHEMA} characters`,
        abort: true,
      })
      .superRefine(usable((schema) => violation(schema, null)))
      .meta({ title: "Schema", description: "Draft 2020-12 or 7. Formats are not checked, and nothing is fetched" }),
  }),
  run(_item, { output }, { schema }) {
    const value = typeof output === "string" ? tryParseJson(output) : output;
    if (value === undefined) return "The output is not JSON";
    const wrong = violation(schema, value);
    return wrong && `The output does not fit: ${wrong}`;
  },
});
