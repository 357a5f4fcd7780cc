import { type Filter, filterSchema } from "@/lib/conversations/filter";
import { metaPair } from "@/lib/conversations/row";
import { type Reading, readingsOf } from "@/lib/scores/queries/condition";
import { cleanName } from "@/lib/text/clean";
import { splitPair } from "@/lib/text/pair";
import { ROLLED_SOURCES } from "../rollups/stale";
import {
  type ColumnShelf,
  listColumn,
  measureColumn,
  metaColumn,
  type ScoreSpread,
  spreadColumn,
  unknownColumn,
} from "./columns";

/** Of a row's values, the first with an answer decides. A row without any answer fails. */
export type Test = { column: ColumnShelf<unknown>; passes(value: unknown): boolean | undefined };
/** A conversation has to pass at least one test of every list. */
export type Sieve = Test[][];

/** Each test may be a column to load. */
const MAX_TESTS = 40;

function test<Value>(column: ColumnShelf<Value>, passes: (value: NonNullable<Value>) => boolean | undefined): Test {
  return { column, passes: (value) => value !== undefined && value !== null && passes(value as NonNullable<Value>) };
}

const holds = (column: ColumnShelf<string>, wanted: string): Test =>
  test(column, (value) => value === wanted || undefined);
const atLeast = (column: ColumnShelf<number | null>, least: number): Test => test(column, (value) => value >= least);
const atMost = (column: ColumnShelf<number | null>, most: number): Test => test(column, (value) => value <= most);

function fits([labels, least, most]: ScoreSpread, { label, comparison }: Reading): boolean {
  if (!comparison) return label === undefined || labels.includes(label);
  if (least === null || most === null) return false;
  const { operator, bound } = comparison;
  return { "<": least < bound, "<=": least <= bound, ">": most > bound, ">=": most >= bound }[operator];
}

function scoredAs(text: string): Test[] {
  return readingsOf(text).map((reading) => test(spreadColumn(reading.name), (spread) => fits(spread, reading)));
}

const negated = ({ column, passes }: Test): Test => ({ column, passes: (value) => !passes(value) });

/** A pair whose key is too long to be stored whole has no equals sign, and no column. */
function hasPair(pair: string): Test[] | undefined {
  if (!pair.includes("=")) return undefined;
  const [key, value] = splitPair(pair);
  return [holds(metaColumn(key), value)];
}

function calledBefore(tool: string, other: string): Test {
  return test(listColumn("tool"), (name) => (name === tool || name === other ? name === tool : undefined));
}

function ofSources(sources: Filter["source"]): (Test[] | undefined)[] {
  if (sources.some((one) => !ROLLED_SOURCES.includes(one))) return [undefined];
  if (ROLLED_SOURCES.every((one) => sources.includes(one))) return [];
  return [[test(listColumn("source"), (source) => sources.some((one) => one === source))]];
}

const [TOKENS, COST, DURATION] = [measureColumn("tokens"), measureColumn("cost"), measureColumn("latency_p50")];
/** The measure counts either kind of token alone, and the filter does not. */
const BOTH_KINDS = (["input_tokens", "output_tokens"] as const).map((kind) => [test(measureColumn(kind), () => true)]);

type Rule<Name extends keyof Filter> = (value: NonNullable<Filter[Name]>, filter: Filter) => (Test[] | undefined)[];

/** What `matching` says in SQL. A filter that is not here, or that gives undefined, is left to the database. */
const RULES: { [Name in keyof Filter]?: Rule<Name> } = {
  from: () => [],
  to: () => [],
  source: ofSources,
  user_id: (id) => [[holds(listColumn("user"), cleanName(id))]],
  model: (model) => [[holds(listColumn("model"), cleanName(model))]],
  agent: (agent) => [[holds(listColumn("agent"), cleanName(agent))]],
  tool: (tool, { without_earlier: other = tool }) => [[calledBefore(cleanName(tool), cleanName(other))]],
  without_earlier: () => [],
  errors: (errors) => [[test(measureColumn("errors"), (value) => value === Number(errors))]],
  meta: (pairs) => pairs.map(metaPair).map(hasPair),
  score: (scores) => scores.map(scoredAs),
  without_score: (scores) => scores.flatMap(scoredAs).map((one) => [negated(one)]),
  min_tokens: (least) => [[atLeast(TOKENS, least)], ...BOTH_KINDS],
  max_tokens: (most) => [[atMost(TOKENS, most)], ...BOTH_KINDS],
  min_cost: (least) => [[atLeast(COST, least)]],
  max_cost: (most) => [[atMost(COST, most)], [test(unknownColumn("cost"), (unknown) => !unknown)]],
  min_duration_ms: (least) => [[atLeast(DURATION, least)]],
  max_duration_ms: (most) => [[atMost(DURATION, most)]],
};

/** A filter, but for its range, as tests of a sheet's columns. Undefined if a sheet cannot answer it. */
export function sieveOf(filter: Filter): Sieve | undefined {
  const lists = (Object.keys(filterSchema.shape) as (keyof Filter)[]).flatMap((name) => {
    const [value, rule] = [filter[name], RULES[name] as Rule<keyof Filter> | undefined];
    return value === undefined ? [] : (rule?.(value, filter) ?? [undefined]);
  });
  return lists.every((list) => list !== undefined) && lists.flat().length <= MAX_TESTS ? lists : undefined;
}
