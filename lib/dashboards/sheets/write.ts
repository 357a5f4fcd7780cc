import { CALL_BYTES } from "@/lib/conversations/trail";
import type { Facts } from "../rollups/facts";
import { pack, packCounts } from "../rollups/packed";
import type { Shelf } from "../rollups/shelves";
import {
  CALL_COUNTS,
  type ColumnShelf,
  type Lists,
  listColumn,
  MODES,
  measureColumn,
  metaColumn,
  PART_NAMES,
  SCORE_COUNTS,
  STARTED,
  spreadColumn,
  TIMES,
  TRAIL,
  unknownColumn,
} from "./columns";

/** A part that outgrows this, at a byte a code or character, is left out of the hour's sheet, and what needs it is scanned. */
export const MAX_PART_BYTES = 4_000_000;

type Draft = { places: Map<string, number>; codes: number[]; lengths: number[] };
type Part = { bytes: number; columns: Map<string, Draft>; pieces: Buffer[] };

function textOf({ places, codes, lengths }: Draft): string {
  const packed = (counts: number[]): string => (counts.length > 0 ? packCounts(Uint32Array.from(counts)) : "");
  return [packed(codes), packed(lengths), `[${[...places.keys()].join()}]`].join("\t");
}

function codeOf(part: Part, { places }: Draft, value: unknown): number {
  const text = JSON.stringify(value);
  if (!places.has(text)) {
    places.set(text, places.size + 1);
    part.bytes += text.length;
  }
  part.bytes++;
  return places.get(text) as number;
}

/** Writes an hour's conversations down column by column. */
export class HourSheet {
  rows = 0;
  private readonly parts = new Map<string, Part>(
    PART_NAMES.map((name) => [name, { bytes: 0, columns: new Map(), pieces: [] }]),
  );

  add({ started, lists, meta, modes, values, spreads, counts, trail, times }: Facts): void {
    this.set(STARTED, started);
    this.set(CALL_COUNTS, trail.length / CALL_BYTES);
    for (const [name, own] of Object.entries(lists)) this.list(listColumn(name as keyof Lists), own);
    for (const [key, own] of meta) this.list(metaColumn(key), own);
    for (const { measure, recipe, score, value, unknown } of values) {
      this.set(measureColumn(measure, score), value);
      if (recipe.unknown) this.set(unknownColumn(measure), unknown);
    }
    for (const [score, spread] of spreads) this.set(spreadColumn(score), spread);
    this.list(MODES, modes);
    if (counts.length > 0) this.set(SCORE_COUNTS, counts);
    this.append(TRAIL, trail);
    this.append(TIMES, times);
    for (const [name, { bytes }] of this.parts) if (bytes > MAX_PART_BYTES) this.parts.delete(name);
    this.rows++;
  }

  /** Its `filled`, of which each row has one, has a 0 for every row that it has missed. */
  private draftOf(shelf: Shelf, filled: "codes" | "lengths"): [Part, Draft] | undefined {
    const [part, field] = [this.parts.get(shelf.part), shelf.fields[0] as string];
    if (!part || part.bytes > MAX_PART_BYTES) return undefined;
    if (!part.columns.has(field)) {
      part.columns.set(field, { places: new Map(), codes: [], lengths: [] });
      part.bytes += field.length;
    }
    const draft = part.columns.get(field) as Draft;
    for (; draft[filled].length < this.rows; part.bytes++) draft[filled].push(0);
    return [part, draft];
  }

  private set<Value>(shelf: ColumnShelf<Value>, value: Value): void {
    const [part, draft] = this.draftOf(shelf, "codes") ?? [];
    if (part && draft) draft.codes.push(codeOf(part, draft, value));
  }

  private list(shelf: ColumnShelf<string>, values: string[]): void {
    const [part, draft] = (values.length > 0 ? this.draftOf(shelf, "lengths") : undefined) ?? [];
    if (!part || !draft) return;
    draft.lengths.push(values.length);
    for (const value of values) draft.codes.push(codeOf(part, draft, value));
  }

  private append(shelf: Shelf, bytes: Buffer): void {
    const part = this.parts.get(shelf.part);
    if (!part) return;
    part.pieces.push(bytes);
    part.bytes += bytes.length;
  }

  /** Each part that is left, with its body. An empty one is kept too, to say that nothing is missing. */
  *stored(): Generator<[part: string, body: Record<string, string>]> {
    for (const [name, { columns, pieces }] of this.parts) {
      const body = Object.fromEntries([...columns].map(([field, draft]) => [field, textOf(draft)]));
      yield [name, pieces.length > 0 ? { bytes: pack(Buffer.concat(pieces)) } : body];
    }
  }
}
