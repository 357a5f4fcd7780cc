import type { Tool } from "@/lib/conversations/schema";
import { type Json, tryParseJson } from "@/lib/json/exact";
import { listOf, objectOf, stringOf } from "@/lib/json/fields";

/** Tool definitions in any provider's shape, each an object, JSON text or a bare name. */
export function readTools(definitions: Json | undefined): Tool[] {
  return listOf(definitions).flatMap((item) => {
    const parsed = typeof item === "string" ? (tryParseJson(item) ?? item) : item;
    if (typeof parsed === "string") return [{ name: parsed }];
    const outer = objectOf(parsed);
    const declared = outer.functionDeclarations ?? outer.function_declarations;
    if (declared) return readTools(declared);
    const tool = objectOf(outer.function ?? outer.toolSpec ?? outer.custom ?? outer);
    // A provider's own tool, such as web search, has only a type.
    const name = stringOf(tool.name) ?? stringOf(tool.type);
    const schema =
      tool.parameters ??
      tool.input_schema ??
      tool.inputSchema ??
      tool.parametersJsonSchema ??
      tool.parameters_json_schema;
    const parameters = typeof schema === "string" ? (tryParseJson(schema) ?? schema) : schema;
    return name ? [{ name, description: stringOf(tool.description), parameters }] : [];
  });
}
