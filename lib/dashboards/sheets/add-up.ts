import { addValue, type Cell, emptyCell } from "../cell";
import type { Recipe } from "../recipes";
import type { Shelf } from "../rollups/shelves";
import { NO_TIMES, type Run } from "../runs";
import type { Measure } from "../schema";
import { CALL_COUNTS, measureColumn, TIMES, TRAIL, unknownColumn } from "./columns";
import { LEFT_OUT, type Sheet } from "./sheet";
import type { Split } from "./splits";

/** What a query reads of sheets besides its split's column, and what it makes of them. */
export type Adder<Result> = { shelves: Shelf[]; split?: Split | undefined; addUp(sheets: Sheet[]): Result[] };
/** Its `sum` is its conversations' calls. */
export type CallsCell = Cell & { runs: Run[] };

/** Visits each row that is left once for every group that it is in, with that group's cell of the row's slot. */
function inGroups<Group extends { slot: number }>(
  sheets: Sheet[],
  split: Split | undefined,
  start: (key: string | null, slot: number) => Group,
  visitorOf: (sheet: Sheet) => (group: Group, row: number) => void,
): Group[] {
  /** A key's newest cell, and the last row that it had, counted through all the sheets. */
  type Latest = { key: string | null; group: Group | undefined; turn: number };
  const [groups, latest] = [[] as Group[], new Map<string | null, Latest>()];
  function latestOf(key: string | null): Latest {
    if (!latest.has(key)) latest.set(key, { key, group: undefined, turn: -1 });
    return latest.get(key) as Latest;
  }
  function groupOf(one: Latest, slot: number): Group {
    if (one.group?.slot === slot) return one.group;
    one.group = start(one.key, slot);
    groups.push(one.group);
    return one.group;
  }
  let turn = 0;
  for (const sheet of sheets) {
    const [{ slots }, visit] = [sheet, visitorOf(sheet)];
    const { values = [undefined], codes = [], lengths = [] } = split ? sheet.of(split.column) : {};
    const byCode = values.map((value) => latestOf(split && value !== undefined ? split.keyOf(value) : null));
    for (let row = 0, end = 0; row < slots.length; row++, turn++) {
      const first = end;
      const slot = slots[row] as number;
      if (row < lengths.length) end += lengths[row] as number;
      if (slot === LEFT_OUT) continue;
      if (!split?.overlaps) {
        visit(groupOf(byCode[first < end ? (codes[first] as number) : 0] as Latest, slot), row);
        continue;
      }
      for (let at = first; at < end; at++) {
        const one = byCode[codes[at] as number] as Latest;
        if (one.turn !== turn) visit(groupOf(one, slot), row);
        one.turn = turn;
      }
    }
  }
  return groups;
}

type Measuring = { measure: Measure; score?: string | undefined; recipe: Recipe; split?: Split | undefined };

/** What `scan` does in SQL. */
export function cellAdder({ measure, score, recipe, split }: Measuring): Adder<Cell> {
  const [valued, lacking] = [measureColumn(measure, score), recipe.unknown && unknownColumn(measure)];
  const isSampled = typeof recipe.statistic === "number";
  function addUp(sheets: Sheet[]): Cell[] {
    const start = (key: string | null, slot: number) => ({
      slot,
      cell: emptyCell(key, slot),
      all: [] as number[],
    });
    const groups = inGroups(sheets, split, start, ({ of }) => {
      const [{ values, codes }, unknown] = [of(valued), lacking && of(lacking)];
      return ({ cell, all }, row) => {
        const value = values[codes[row] ?? 0];
        if (value === undefined) return;
        addValue(cell, recipe, value, unknown?.values[unknown.codes[row] ?? 0] ?? value === null);
        if (isSampled && value !== null) all.push(value);
      };
    });
    if (isSampled) for (const { cell, all } of groups) cell.samples.push(new Float64Array(all));
    return groups.map(({ cell }) => cell).filter(({ seen }) => seen > 0);
  }
  return { shelves: lacking ? [valued, lacking] : [valued], split, addUp };
}

/** Where in a sheet's trail each row's calls start, and where the last one's end. */
function firstCalls({ slots, of }: Sheet): number[] {
  const [{ values, codes }, firsts] = [of(CALL_COUNTS), [0]];
  for (let row = 0; row < slots.length; row++) {
    firsts.push((firsts[row] as number) + (values[codes[row] as number] as number));
  }
  return firsts;
}

export function callsAdder(isTimed: boolean, split?: Split): Adder<CallsCell> {
  const start = (key: string | null, slot: number): CallsCell => Object.assign(emptyCell(key, slot), { runs: [] });
  const addUp = (sheets: Sheet[]): CallsCell[] =>
    inGroups(sheets, split, start, (sheet) => {
      const [firsts, trail, times] = [firstCalls(sheet), sheet.of(TRAIL), isTimed ? sheet.of(TIMES) : NO_TIMES];
      return (cell, row) => {
        const first = firsts[row] as number;
        const end = firsts[row + 1] as number;
        const last = cell.runs.at(-1);
        cell.seen++;
        cell.count++;
        cell.sum += end - first;
        if (last?.trail === trail && last.end === first) last.end = end;
        else cell.runs.push({ trail, times, first, end });
      };
    });
  return { shelves: [CALL_COUNTS, TRAIL, ...(isTimed ? [TIMES] : [])], split, addUp };
}
