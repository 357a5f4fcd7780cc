import { isJsonObject, tryParseJson } from "@/lib/json/exact";
import { objectOf, textOf } from "@/lib/json/fields";

/** A decorated Python function's input is recorded as `{args, kwargs}`. Any other input is left as it is. */
export function unwrapArguments(input: string | undefined): string | undefined {
  if (!input?.slice(0, 20).includes('"args"')) return input;
  const { args, kwargs } = objectOf(tryParseJson(input));
  if (!Array.isArray(args) || !isJsonObject(kwargs)) return input;
  if (args.length === 0) return textOf(kwargs);
  return args.length === 1 && Object.keys(kwargs).length === 0 ? textOf(args[0]) : input;
}
