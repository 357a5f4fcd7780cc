import { HOUR_MS } from "@/lib/time/calendar";
import type { Shelf } from "../rollups/shelves";
import type { Column } from "./columns";
import type { Sieve, Test } from "./sieve";

export const LEFT_OUT = -1;

/** An hour's conversations as one query sees them. */
export type Sheet = {
  /** The slot of each row, or `LEFT_OUT`. Slots never fall from one row or sheet to the next. */
  slots: Int16Array;
  /** Only of an hour that is not all in one slot. */
  started: Column<number> | undefined;
  /** One of the shelves that the query asked for. */
  of<Held>(shelf: Shelf<Held>): Held;
};

/** `ends` has the end of each slot, the last of which ends the range. `slot` is the one that the hour starts in. */
export type Place = { hour: number; slot: number; from: number; ends: number[] };

export function isInOneSlot({ hour, slot, from, ends }: Place): boolean {
  return hour * HOUR_MS >= from && (hour + 1) * HOUR_MS <= (ends[slot] as number);
}

function cut(slots: Int16Array, { values, codes }: Column<number>, { hour, slot: first, from, ends }: Place): void {
  for (let row = 0, slot = first; row < slots.length; row++) {
    const started = hour * HOUR_MS + (values[codes[row] as number] as number);
    while (started >= (ends[slot] ?? Number.POSITIVE_INFINITY)) slot++;
    slots[row] = started < from || slot === ends.length ? LEFT_OUT : slot;
  }
}

function markPassing({ of }: Sheet, { column, passes }: Test, passed: Uint8Array): void {
  const { values, codes, lengths } = of(column);
  const answers = values.map(passes);
  for (let row = 0, end = 0; row < passed.length; row++) {
    let at = end;
    end += lengths ? (lengths[row] ?? 0) : 1;
    while (at < end && answers[codes[at] ?? 0] === undefined) at++;
    if (at < end && answers[codes[at] ?? 0]) passed[row] = 1;
  }
}

/** Gives each row its slot, and leaves out those that are outside the range or that fail the sieve. */
export function sift(sheet: Sheet, place: Place, sieve: Sieve): Sheet {
  const { slots, started } = sheet;
  if (started) cut(slots, started, place);
  else slots.fill(place.slot);
  for (const tests of sieve) {
    const passed = new Uint8Array(slots.length);
    for (const test of tests) markPassing(sheet, test, passed);
    for (let row = 0; row < slots.length; row++) if (!passed[row]) slots[row] = LEFT_OUT;
  }
  return sheet;
}
