import { isJsonObject, type JsonObject, tryParseJson } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import type { Choice } from "@/lib/rubrics/schema";
import { quoted } from "../compare";

/** The answer comes last, and each start is scanned to its end. */
const MAX_STARTS = 100;

function objectAt(text: string, start: number): { value: JsonObject; end: number } | undefined {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const letter = text[at];
    if (inString && letter === "\\") at++;
    else if (letter === '"') inString = !inString;
    else if (!inString && letter === "{") depth++;
    else if (!inString && letter === "}" && --depth === 0) {
      const value = tryParseJson(text.slice(start, at + 1));
      return isJsonObject(value) ? { value, end: at } : undefined;
    }
  }
  return undefined;
}

function answersIn(text: string): JsonObject[] {
  const answers: JsonObject[] = [];
  let end = -1;
  for (const { index } of [...text.matchAll(/\{\s*"/g)].slice(-MAX_STARTS)) {
    const object = index > end ? objectAt(text, index) : undefined;
    end = object?.end ?? end;
    if (object && "label" in object.value) answers.push(object.value);
  }
  return answers;
}

/** A reply that is only a label, or whose last line is `Label: ...`. */
function answerInWords(text: string): JsonObject[] {
  const lines = text.split("\n");
  const stated = /^\**label\**:(.+)$/i.exec(lines.at(-1)?.trim() ?? "")?.[1];
  if (stated !== undefined) return [{ label: stated, explanation: lines.slice(0, -1).join("\n") }];
  return lines.length === 1 && text.length <= 300 ? [{ label: text }] : [];
}

function choiceOf(answer: JsonObject, choices: Choice[]): Choice | undefined {
  const said = (textOf(answer.label) ?? "").slice(0, 300).trim().toLowerCase();
  const named = (text: string): Choice | undefined => choices.find(({ label }) => label.toLowerCase() === text);
  return named(said) ?? named(said.replace(/^["'`* ]+|["'`*. ]+$/g, ""));
}

/** Only a whole label counts, and only if the reply gives no other. Anything else throws. */
export function readReply(reply: string, choices: Choice[]): Choice & { explanation: string } {
  // Reasoning models served without a parser put their drafts in the reply.
  const opened = reply.trimStart().startsWith("<think>");
  const text = (opened ? (reply.split("</think>")[1] ?? "") : reply).trim();
  const objects = answersIn(text);
  const answers = objects.length > 0 ? objects : answerInWords(text);
  const last = answers.at(-1);
  const labels = choices.map(({ label }) => label).join(", ");
  if (!last || text === "") throw new Error(`The judge's reply has no label. Expected one of: ${labels}`);
  const choice = choiceOf(last, choices);
  if (!choice) throw new Error(`The judge answered ${quoted(last.label)}. Expected one of: ${labels}`);
  if (answers.some((answer) => (choiceOf(answer, choices) ?? choice) !== choice))
    throw new Error("The judge gave more than one label");
  return { ...choice, explanation: textOf(last.explanation)?.trim() ?? "" };
}
