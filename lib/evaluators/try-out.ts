import { z } from "zod";
import { found } from "@/lib/api/errors";
import type { Json } from "@/lib/json/exact";
import { jsonObjectSchema, textSchema } from "@/lib/json/schema";
import type { Project } from "@/lib/projects/schema";
import { quoteOf } from "@/lib/scores/places";
import { CHECKS } from "./checks";
import { quoted } from "./compare";
import { readDefinition } from "./definition";
import { assess } from "./evaluate";
import { valueAt } from "./fields";
import { type Item, itemsOf } from "./item";
import { judgeRequest, pathsOf } from "./judge/request";
import { type Definition, isJudge } from "./schema";
import { conversationById } from "./subjects";

export const tryOutInputSchema = z.object({
  definition: jsonObjectSchema.describe("As for saving an evaluator"),
  conversation_id: textSchema(256, 1),
  item_id: textSchema(256, 1).optional().describe("A message or a step; the first unless given"),
  example: z
    .object({ input: jsonObjectSchema, expected: jsonObjectSchema, metadata: jsonObjectSchema })
    .partial()
    .optional(),
});

export const tryOutSchema = z.object({
  items: z.array(z.object({ id: z.string(), quote: z.string() })).describe("The messages or steps that it could score"),
  item_id: z.string().nullable(),
  inputs: z.array(z.object({ name: z.string(), path: z.string(), preview: z.string() })),
  prompt: z.string().nullable().describe("What a judge was asked"),
  skipped: z.string().nullable().describe("Why it does not apply"),
  label: z.string().nullable(),
  value: z.number().nullable(),
  passed: z.boolean().nullable(),
  explanation: z.string().nullable(),
  error: z.string().nullable(),
  meta: jsonObjectSchema.nullable(),
});

export type TryOut = z.infer<typeof tryOutSchema>;

function inputsOf(definition: Definition, item: Item): TryOut["inputs"] {
  const own = CHECKS.find(({ type }) => type === definition.type)?.inputs;
  const paths = isJudge(definition) ? pathsOf(definition) : { ...own, ...definition.mapping };
  return Object.entries(paths).map(([name, path]) => {
    const fixed = own && (definition[name] as Json | undefined);
    return { name, path: fixed ? "fixed" : path, preview: quoted(fixed ?? valueAt(item, path)) };
  });
}

/** What an evaluator, saved or not, makes of one item. Nothing is stored. */
export async function tryOut(
  project: Project,
  input: z.infer<typeof tryOutInputSchema>,
  signal: AbortSignal,
): Promise<TryOut> {
  const definition = readDefinition(input.definition);
  const { conversation_id: id, item_id: wanted } = input;
  const conversation = found(await conversationById(project, id), `conversation ${id} in this project`);
  const { input: asked = {}, expected = {}, metadata = {} } = input.example ?? {};
  const example = input.example && { input: asked, expected, metadata };
  const all = itemsOf({ conversation, example }, definition.level, definition.tool);
  const idOf = ({ message, step }: Item): string | null => (step ?? message)?.id ?? null;
  const item = wanted
    ? found(
        all.find((one) => idOf(one) === wanted),
        `${definition.level} ${wanted} to score`,
      )
    : all[0];
  const verdict = item
    ? await assess(project, definition, item, signal)
    : { skip: `The conversation has no ${definition.level === "step" ? "such call" : "reply"}` };
  const said = "skip" in verdict ? {} : verdict;
  const request = item && said.meta && isJudge(definition) ? judgeRequest(definition, item) : undefined;
  return {
    items: all.flatMap(({ message, step }) =>
      message ? { id: (step ?? message).id, quote: quoteOf({ message, ...(step && { step }) }) } : [],
    ),
    item_id: item ? idOf(item) : null,
    inputs: item ? inputsOf(definition, item) : [],
    prompt: request && "request" in request ? (request.request.messages.at(-1)?.content ?? null) : null,
    skipped: "skip" in verdict ? verdict.skip : null,
    label: said.label ?? null,
    value: said.value ?? null,
    passed: said.passed ?? null,
    explanation: said.explanation ?? null,
    error: said.error ?? null,
    meta: said.meta ?? null,
  };
}
