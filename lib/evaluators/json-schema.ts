import { Ajv, type ErrorObject, type Options, type ValidateFunction } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { type Json, stringifyJson } from "@/lib/json/exact";
import { compilePattern } from "./pattern";
import { timeLimited } from "./time-limit";

function linearRegExp(pattern: string): { test(text: string): boolean; toString(): string } {
  const compiled = compilePattern(pattern);
  // Ajv tells a schema's patterns apart by their text.
  return { test: (text) => compiled.test(text), toString: () => pattern };
}

const OPTIONS: Options = { strict: false, validateFormats: false, logger: false, ownProperties: true };
const DRAFTS = [Ajv2020, Ajv].map((Draft) => ({ Draft, meta: new Draft(OPTIONS) }));

/** Each schema has an Ajv of its own, so that one's `$id` means nothing to another. */
function compile(text: string): ValidateFunction {
  const { $schema: _draft, $async: _async, ...schema } = JSON.parse(text);
  const draft = DRAFTS.find(({ meta }) => meta.validateSchema(schema));
  if (!draft) throw new Error(`Not a JSON Schema: ${DRAFTS.map(({ meta }) => inWords(meta.errors))[0]}`);
  const code = { regExp: Object.assign(linearRegExp, { code: "re2" }) };
  return new draft.Draft({ ...OPTIONS, meta: false, validateSchema: false, code }).compile(schema);
}

function inWords(errors: ErrorObject[] | null | undefined): string {
  const { instancePath = "", message, params = {} } = errors?.[0] ?? ({} as Partial<ErrorObject>);
  const detail = params.additionalProperty ?? params.allowedValues?.join(", ");
  return `${instancePath.slice(1).replaceAll("/", ".") || "it"} ${message}${detail === undefined ? "" : ` (${detail})`}`;
}

const withSchema = timeLimited("schema", compile);

/** The first thing wrong with the value, or null. Throws where the schema is invalid or too slow. */
export function violation(schema: Json, value: Json): string | null {
  // Compiling the drafts' own schemas is slow the first time, and no part of a user's time limit.
  for (const { meta } of DRAFTS) meta.validateSchema({});
  const plain: unknown = JSON.parse(stringifyJson(value));
  return withSchema(stringifyJson(schema), (validate) => (validate(plain) ? null : inWords(validate.errors)));
}
