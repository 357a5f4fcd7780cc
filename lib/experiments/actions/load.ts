import { parseStored } from "@/lib/conversations/row";
import { db } from "@/lib/db/client";
import type { JsonObject } from "@/lib/json/exact";
import { objectOf, stringOf } from "@/lib/json/fields";
import type { Project } from "@/lib/projects/schema";
import { splitPair } from "@/lib/text/pair";
import { columnsOf } from "../import/fields";
import type { ExampleCopy, RunBrief } from "../schema";
import { examplesIn, getExperiment } from "../store";
import { readCalls } from "./calls";
import type { ActionQuery, Call } from "./schema";

export type Observed = Pick<RunBrief, "id" | "status" | "repetition" | "conversation_id"> & {
  variant: string;
  example: number;
  /** Undefined where its conversation is gone. */
  calls: Call[] | undefined;
  /** By key. A list of expected calls has several actions, or none. */
  expected: Map<string, string[]>;
  columns: Map<string, string>;
  metadata: Map<string, string>;
};

/** `named` is what its import said. */
export type Observations = {
  runs: Observed[];
  variants: string[];
  named: Pick<ActionQuery, "action_key" | "expected_key">;
};

type Row = Pick<Observed, "id" | "status" | "repetition" | "conversation_id" | "example"> & {
  variant: number;
  columns: string | null;
  meta_pairs: string[] | null;
  tool_call_count: number | null;
  updated_at: Date | null;
};

const filled = (values: Record<string, string>): [string, string][] =>
  Object.entries(values).filter(([, text]) => text !== "");

function expectedIn(expected: JsonObject): Map<string, string[]> {
  const actions = new Map(filled(columnsOf(expected)).map(([key, text]) => [key, [text]]));
  const calls = expected.tool_calls;
  if (!Array.isArray(calls)) return actions;
  return actions.set(
    "tool_calls",
    calls.flatMap((call) => stringOf(call) ?? stringOf(objectOf(call).name) ?? []),
  );
}

/** What every run did and should have done, before any choice of keys or tools. */
export async function observe(project: Project, id: string): Promise<Observations> {
  const experiment = await getExperiment(project, id);
  const examples = await examplesIn(id);
  const rows = await db().$queryRaw<Row[]>`
    SELECT r.id, r.variant, r.example, r.repetition, r.status, r.conversation_id, r.columns, c.meta_pairs,
      c.tool_call_count, c.updated_at
    FROM runs r LEFT JOIN conversations c ON c.id = r.conversation_id
    WHERE r.experiment_id = ${id} ORDER BY r.example, r.variant, r.repetition`;
  const calls = await readCalls(
    rows.flatMap(({ conversation_id, status, tool_call_count, updated_at: updatedAt, example }) =>
      status === "done" && tool_call_count && updatedAt
        ? { id: conversation_id, updatedAt, example: experiment.datasetId ? examples.get(example) : undefined }
        : [],
    ),
  );
  const variants = experiment.variants.map(({ name }) => name);
  const runs = rows.map(({ columns: stored, meta_pairs, tool_call_count, updated_at: _, ...run }): Observed => {
    const { expected, metadata } = examples.get(run.example) as ExampleCopy;
    const columns = filled(parseStored<Record<string, string>>(stored ?? "{}"));
    const traced = (meta_pairs ?? []).map(splitPair).filter(([, value]) => value !== "");
    return {
      ...run,
      variant: variants[run.variant] ?? "",
      calls: tool_call_count === 0 ? [] : calls.get(run.conversation_id),
      expected: expectedIn(expected),
      columns: new Map(columns),
      metadata: new Map([...traced, ...columns, ...filled(columnsOf(metadata))]),
    };
  });
  const meta = parseStored<JsonObject>(experiment.meta);
  return {
    runs,
    variants,
    named: { action_key: stringOf(meta.action_key), expected_key: stringOf(meta.expected_key) },
  };
}
