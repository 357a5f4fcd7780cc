import { isJsonObject, type Json } from "@/lib/json/exact";
import { stringOf } from "@/lib/json/fields";
import { decoded, quoted } from "./compare";

export type ExpectedCall = { name: string; arguments: Json | undefined };

/** Reads `[{name, arguments}]`, a list of names, or a cell of names with commas between. An empty one expects no call. */
export function expectedCalls(given: Json): ExpectedCall[] {
  const value = decoded(given);
  const names = (text: string): string[] => text.split(",").flatMap((name) => name.trim() || []);
  return (typeof value === "string" ? names(value) : Array.isArray(value) ? value : [value]).map((one) => {
    const call = isJsonObject(one) ? one : { name: one };
    const name = stringOf(call.name);
    if (name === undefined) throw new Error(`An expected call has no tool's name: ${quoted(one)}`);
    return { name, arguments: "arguments" in call && call.arguments !== null ? decoded(call.arguments) : undefined };
  });
}

export function toolsInWords(names: string[]): string {
  const more = names.length > 20 ? ` and ${names.length - 20} more` : "";
  return names.length === 0 ? "no tool" : names.slice(0, 20).join(", ") + more;
}
