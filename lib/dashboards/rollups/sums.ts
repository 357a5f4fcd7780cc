import { addValue, emptyCell, type Sums } from "../cell";
import type { Facts, Value } from "./facts";
import { pack } from "./packed";
import { BY_MODES, cellShelf, type Shelf, type StoredCell } from "./shelves";

/** Of an hour's metadata, only so many keys are rolled up, and only those with so few values. */
export const MAX_META_KEYS = 20;
export const MAX_META_VALUES = 20;

type Sum = Sums & { samples: number[] };
/** By measure and score, what each group adds up to. */
type Split = Map<string, { of: Value; groups: Map<string | null, Sum> }>;

/** A conversation's group in each split. As `groupOf` does it, of several values the first counts. */
function groupsOf({ lists, meta, modes }: Facts): Map<string, string | null> {
  const groups = new Map([[BY_MODES, modes.length > 0 ? JSON.stringify(modes) : null]]);
  for (const by of ["model", "agent", "prompt"] as const) groups.set(by, lists[by][0] ?? null);
  for (const [key, values] of meta) groups.set(`meta.${key}`, values[0] ?? null);
  return groups;
}

function addTo(split: Split, key: string | null, field: string, of: Value): void {
  const { groups } = split.get(field) ?? { groups: new Map<string | null, Sum>() };
  if (groups.size === 0) split.set(field, { of, groups });
  const sum = groups.get(key) ?? { ...emptyCell(), samples: [] };
  groups.set(key, sum);
  addValue(sum, of.recipe, of.value, of.unknown);
  if (typeof of.recipe.statistic === "number" && of.value !== null) sum.samples.push(of.value);
}

/** Adds up an hour's conversations: as a whole, and by each split. */
export class HourSums {
  private readonly whole: Split = new Map();
  private readonly splits = new Map<string, Split>();
  private readonly metaValues = new Map<string, Set<string | null>>();

  add(facts: Facts): void {
    const groups = groupsOf(facts);
    for (const [by, key] of groups) this.admit(by, key);
    for (const value of facts.values) {
      const field = `${value.measure} ${value.score}`;
      addTo(this.whole, null, field, value);
      for (const [by, split] of this.splits) addTo(split, groups.get(by) ?? null, field, value);
    }
  }

  private admit(by: string, key: string | null): void {
    const isMeta = by.startsWith("meta.");
    if (!this.splits.has(by) && !this.metaValues.has(by)) {
      if (isMeta && this.metaValues.size === MAX_META_KEYS) return;
      if (isMeta) this.metaValues.set(by, new Set());
      // The conversations so far have no value for it.
      const copies = [...this.whole].map(([field, { of, groups }]) => [field, { of, groups: structuredClone(groups) }]);
      this.splits.set(by, new Map(copies as [string, { of: Value; groups: Map<string | null, Sum> }][]));
    }
    if (this.splits.has(by) && (this.metaValues.get(by)?.add(key).size ?? 0) > MAX_META_VALUES) this.splits.delete(by);
  }

  *stored(): Generator<[Shelf, string]> {
    for (const [by, split] of [[undefined, this.whole] as const, ...this.splits]) {
      for (const { of, groups } of split.values()) {
        if (by === BY_MODES) groups.delete(null);
        const cells = [...groups].map(([key, one]): StoredCell => {
          const samples: [string?] = one.samples.length > 0 ? [pack(Float64Array.from(one.samples))] : [];
          return [key, one.seen, one.opened, one.count, one.unknown, one.uneven, one.sum, one.squares, ...samples];
        });
        yield [cellShelf(of.measure, by, of.score), JSON.stringify(cells)];
      }
    }
  }
}
