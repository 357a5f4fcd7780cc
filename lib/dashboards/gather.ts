import type { Filter } from "@/lib/conversations/filter";
import { Prisma } from "@/lib/db/client";
import { distinct, groupBy, joinLists } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { sum } from "@/lib/stats/interval";
import { cleanName } from "@/lib/text/clean";
import { countCalls, countRuns, type Tally, tallyCalls, tallyShelf } from "./calls";
import { type Cell, current, emptyCell, rankKeys } from "./cell";
import { type Grouping, groupingOf, takeCells } from "./groupings";
import type { Range } from "./range";
import type { Recipe } from "./recipes";
import { readRange } from "./rollups/read";
import { cellShelf } from "./rollups/shelves";
import { runOf } from "./runs";
import { type Scanned, scan } from "./scan";
import { MEASURES, type MeasureQuery, type Period } from "./schema";
import { type CallsCell, callsAdder, cellAdder } from "./sheets/add-up";
import { among, rankTools, tagNumber, toolNames, viewOf } from "./tools";

const { sql } = Prisma;

type Asked = { project: Project; query: MeasureQuery; recipe: Recipe; filter: Filter & Period; edges: string[] };

function withSamples({ carried: [bytes = Buffer.alloc(0)], ...row }: Scanned): Cell {
  const [view, samples] = [viewOf(bytes), new Float64Array(bytes.length / 8)];
  for (let index = 0; index < samples.length; index++) samples[index] = view.getFloat64(index * 8);
  return { ...row, samples: [samples] };
}

/** A scan keeps apart the keys found elsewhere. Any other that is among the largest of all is among its own largest. */
function keeping(grouping: Grouping | undefined, found: Cell[]): Grouping | undefined {
  return grouping?.top === undefined ? grouping : { ...grouping, kept: distinct(found.map(({ key }) => key)) };
}

/** All but the largest groups become one. */
function largestApart<Own extends Cell>(cells: Own[], { statistic }: Recipe, grouping: Grouping | undefined): Own[] {
  if (grouping?.top === undefined) return cells;
  const largest = new Set<string | null>(rankKeys(current(cells), statistic).slice(0, grouping.top));
  return cells.map((cell) => (largest.has(cell.key) ? cell : { ...cell, key: null }));
}

/** A split of conversations by tool has no sums. */
async function conversationCells(asked: Asked, grouping?: Grouping): Promise<Cell[]> {
  const { project, query, recipe, filter, edges } = asked;
  const [by, score] = [grouping && query.split, recipe.scores ? query.name : undefined];
  const carry = typeof recipe.statistic === "number" ? [sql`float8send(${recipe.value})`] : [];
  const cells = await readRange(project, {
    filter,
    edges,
    rolled:
      by === "tool" ? undefined : { shelf: cellShelf(query.measure, by, score), take: takeCells(by, grouping?.split) },
    adder: cellAdder({ measure: query.measure, score, recipe, split: grouping?.split }),
    scan: async (tx, where, found) =>
      (await scan(tx, { where, edges, recipe, grouping: keeping(grouping, found), carry })).map(withSamples),
  });
  return largestApart(cells, recipe, grouping);
}

/** An hour's sums have its calls tallied already. */
type Calls = CallsCell & { tally?: Tally };

function withTally(slot: number, tally: Tally): Calls {
  return Object.assign(emptyCell(null, slot), { runs: [], tally });
}

function withCalls({ carried: [trail = Buffer.alloc(0), times], ...row }: Scanned): Calls {
  return { ...row, samples: [], runs: [runOf(trail, times)] };
}

async function callsIn({ project, query, recipe, filter, edges }: Asked, grouping?: Grouping): Promise<Calls[]> {
  const isTimed = typeof recipe.statistic === "number";
  const carry = [sql`c.tool_trail`, ...(isTimed ? [sql`c.tool_times`] : [])];
  const cells = await readRange<Tally, Calls>(project, {
    filter,
    edges,
    rolled: grouping
      ? undefined
      : { shelf: tallyShelf(query.measure), take: (tally, slot) => [withTally(slot, tally)] },
    adder: callsAdder(isTimed, grouping?.split),
    scan: async (tx, where, found) =>
      (await scan(tx, { where, edges, recipe, grouping: keeping(grouping, found), carry })).map(withCalls),
  });
  return largestApart(cells, recipe, grouping);
}

/** Of all calls, or those of the one tool that is named. */
function callCells({ query: { name }, recipe: { statistic } }: Asked, cells: Calls[]): Cell[] {
  const only = name === undefined ? undefined : tagNumber(name);
  const placeOf = (tag: number): number => (only === undefined || tag === only ? 0 : 1);
  return cells.map(({ key, slot, runs, tally }) => {
    const cell = tally ? (countCalls([tally], statistic, 1, placeOf)[0] as Cell) : countRuns(runs, statistic, only);
    return Object.assign(cell, { key, slot });
  });
}

function talliesOf(cells: Calls[], { statistic }: Recipe): Tally[] {
  const runs = joinLists(cells, (cell) => cell.runs);
  return [
    ...cells.flatMap(({ tally }) => tally ?? []),
    tallyCalls(runs, sum(cells.map(({ seen }) => seen)), statistic),
  ];
}

async function byTool(asked: Asked): Promise<{ whole: Cell[]; parts: Cell[] }> {
  const { project, query, recipe } = asked;
  const [cells, names] = await Promise.all([callsIn(asked), toolNames(project)]);
  const tallied = [...groupBy(cells, ({ slot }) => slot)].map(([slot, own]) => ({ slot, own: talliesOf(own, recipe) }));
  const inPeriod = tallied.flatMap(({ slot, own }) => (slot > 0 ? own : []));
  const tools = query.name === undefined ? rankTools(inPeriod, names).slice(0, query.top) : [cleanName(query.name)];
  const under = (keys: (string | null)[], placeOf: (tag: number) => number): Cell[] =>
    tallied.flatMap(({ slot, own }) =>
      countCalls(own, recipe.statistic, keys.length, placeOf).map((cell, at) => ({
        ...cell,
        key: keys[at] ?? null,
        slot,
      })),
    );
  const parts = under(query.name === undefined ? [...tools, null] : tools, among(tools));
  const whole = query.name === undefined ? under([null], () => 0) : parts;
  return { whole, parts: parts.filter(({ seen }) => seen > 0) };
}

/** The cells of a measure: of the whole, and of the groups of its split. */
export async function gather(
  project: Project,
  query: MeasureQuery,
  { period, previous, buckets }: Range,
  recipe: Recipe,
): Promise<{ whole: Cell[]; parts: Cell[] }> {
  const { split, top } = query;
  const edges = (buckets.length > 0 ? buckets : [period]).map(({ from }) => from);
  const filter = { ...query, from: (previous ?? period).from, to: period.to };
  const asked = { project, query, recipe, filter, edges };
  const ofCalls = MEASURES[query.measure].of === "call";
  if (ofCalls && split === "tool") return byTool(asked);

  const cellsBy = async (grouping?: Grouping): Promise<Cell[]> =>
    ofCalls ? callCells(asked, await callsIn(asked, grouping)) : conversationCells(asked, grouping);
  if (split === undefined) return { whole: await cellsBy(), parts: [] };
  const grouping = await groupingOf(project, split, top, { ...query, ...period });
  const [parts, whole] = await Promise.all([cellsBy(grouping), grouping.join && cellsBy()]);
  return { whole: whole ?? parts, parts };
}
