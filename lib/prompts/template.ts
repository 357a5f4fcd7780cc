import type { Json } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { distinct } from "@/lib/lists/group";
import type { ChatMessage } from "@/lib/models/chat";

type Values = Record<string, Json | undefined>;

// A name may have spaces, as a spreadsheet's column does. It has no quote or colon, so JSON is never a variable.
const VARIABLE = /\{\{ *([\p{L}_][\p{L}\p{M}\p{N}_.-]*(?: [\p{L}\p{M}\p{N}_.-]+)*) *\}\}/gu;

function valueIn(values: Values, name: string): string | undefined {
  const value = Object.hasOwn(values, name) ? values[name] : undefined;
  return value === null ? "" : textOf(value);
}

/** Each `{{name}}`, once, in order. */
export function variablesOf(text: string): string[] {
  return distinct([...text.matchAll(VARIABLE)].map(([, name]) => name));
}

export function variablesIn(messages: ChatMessage[]): string[] {
  return distinct(messages.flatMap(({ content }) => variablesOf(content)));
}

/** Text goes in as it is and other values as JSON. What was put in is not read again. A name with no value stays. */
export function fillTemplate(text: string, values: Values): string {
  return text.replace(VARIABLE, (whole, name: string) => valueIn(values, name) ?? whole);
}

export function renderMessages(messages: ChatMessage[], values: Values): ChatMessage[] {
  const missing = variablesIn(messages).filter((name) => valueIn(values, name) === undefined);
  if (missing.length > 0) throw new Error(`There is no value for ${missing.map((name) => `{{${name}}}`).join(", ")}`);
  return messages.map((message) => ({ ...message, content: fillTemplate(message.content, values) }));
}
