import type { Mark, Which } from "@/lib/conversations/mark";
import { FAILED_CALL, FIRST_CALL } from "@/lib/conversations/trail";
import { times } from "@/lib/stats/random";
import { type Cell, emptyCell, type Statistic } from "./cell";
import { bytesOf, pack, unpack } from "./rollups/packed";
import { fieldOf, type Shelf } from "./rollups/shelves";
import { commonPlaces, type Run } from "./runs";
import type { Measure } from "./schema";

/** An error rate opens the conversations with a failure, and a latency those with a timed call. */
export function callMark(statistic: Statistic, which: Which): Mark {
  if (statistic === "sum") return { kind: "call", ...which };
  return statistic === "rate" ? { kind: "call", ...which, failed: true } : { kind: "call", ...which, timed: true };
}

/** Some conversations' calls, by tool. Tallies of different conversations add up, whichever tools are then shown. */
export type Tally = {
  tags: Int32Array;
  calls: Int32Array;
  /** The calls that have what the statistic looks for. */
  counted: Int32Array;
  /** For each tool, a bit for each conversation with such a call. A count would not add up over tools. */
  opened: Int32Array;
  /** The known durations, tool after tool. */
  samples: Float32Array;
};

/** In one buffer, which starts with the number of tools and the words in each tool's bits. */
function tallyIn(words: Int32Array): Tally {
  const [tools = 0, width = 0] = [words[0], words[1]];
  const end = 2 + tools * (3 + width);
  return {
    tags: words.subarray(2, 2 + tools),
    calls: words.subarray(2 + tools, 2 + 2 * tools),
    counted: words.subarray(2 + 2 * tools, 2 + 3 * tools),
    opened: words.subarray(2 + 3 * tools, end),
    samples: new Float32Array(words.buffer, words.byteOffset + end * 4, words.length - end),
  };
}

/** Calls are rolled up by tool, and by nothing else. */
export function tallyShelf(measure: Measure): Shelf<Tally> {
  const { field } = fieldOf(measure);
  return { part: field, fields: [field], read: ([text = ""]) => tallyIn(unpack(text, Int32Array)) };
}

export function packTally({ tags, calls, counted, opened, samples }: Tally): string {
  const head = Int32Array.of(tags.length, opened.length / tags.length);
  return pack(Buffer.concat([head, tags, calls, counted, opened, samples].map(bytesOf)));
}

/** The runs have at most this many conversations. */
export function tallyCalls(runs: Run[], conversations: number, statistic: Statistic): Tally {
  const { tags, renumbered } = commonPlaces(runs);
  const needed = statistic === "rate" ? FAILED_CALL : 0;
  const isTimed = typeof statistic === "number";
  const width = Math.ceil(conversations / 32);
  const [calls, counted] = [new Int32Array(tags.length), new Int32Array(tags.length)];
  const opened = new Int32Array(tags.length * width);
  for (let index = 0, conversation = -1; index < runs.length; index++) {
    const { trail, times: durations, first, end } = runs[index] as Run;
    const { placed, flags } = trail;
    const places = renumbered[index] as number[];
    for (let call = first; call < end; call++) {
      const place = places[placed[call] as number] as number;
      const own = flags[call] as number;
      if (own & FIRST_CALL) conversation++;
      (calls[place] as number)++;
      if ((own & needed) !== needed || (isTimed && Number.isNaN(durations[call]))) continue;
      (counted[place] as number)++;
      (opened[place * width + (conversation >> 5)] as number) |= 1 << (conversation & 31);
    }
  }
  return { tags, calls, counted, opened, samples: isTimed ? byTool(runs, renumbered, counted) : new Float32Array() };
}

function byTool(runs: Run[], renumbered: number[][], counted: Int32Array): Float32Array {
  const next = new Int32Array(counted.length + 1);
  for (const [place, count] of counted.entries()) next[place + 1] = (next[place] as number) + count;
  const samples = new Float32Array(next.at(-1) as number);
  for (let index = 0; index < runs.length; index++) {
    const { trail, times: durations, first, end } = runs[index] as Run;
    const places = renumbered[index] as number[];
    for (let call = first; call < end; call++) {
      const ms = durations[call] as number;
      if (!Number.isNaN(ms)) samples[(next[places[trail.placed[call] as number] as number] as number)++] = ms;
    }
  }
  return samples;
}

function cellOf(own: Pick<Cell, "seen" | "sum" | "opened" | "samples">, isTimed: boolean): Cell {
  const count = isTimed ? own.sum : own.seen;
  return Object.assign(emptyCell(), own, { count, unknown: own.seen - count });
}

function onesIn(word: number): number {
  let ones = 0;
  for (let left = word; left !== 0; left &= left - 1) ones++;
  return ones;
}

/** Gives each tool's samples to its owner, in as few runs as their order allows. */
function shareOut(samples: Float32Array, counted: Int32Array, owners: ({ runs: Float32Array[] } | undefined)[]): void {
  for (let tool = 0, start = 0, end = 0; tool < owners.length; tool++) {
    end += counted[tool] as number;
    if (owners[tool] === owners[tool + 1]) continue;
    owners[tool]?.runs.push(samples.subarray(start, end));
    start = end;
  }
}

/**
 * Adds tallies up into `size` cells. `placeOf` gives the cell of a tool's tag, and any place past the last leaves the
 * tool out.
 */
export function countCalls(
  tallies: Tally[],
  statistic: Statistic,
  size: number,
  placeOf: (tag: number) => number,
): Cell[] {
  const isTimed = typeof statistic === "number";
  const cells = times(size, () => ({ seen: 0, sum: 0, opened: 0, bits: 0, runs: [] as Float32Array[] }));
  for (const { tags, calls, counted, opened, samples } of tallies) {
    const width = opened.length / tags.length;
    const owners: ((typeof cells)[number] | undefined)[] = [];
    for (let tool = 0; tool < tags.length; tool++) {
      const cell = cells[placeOf(tags[tool] as number)];
      owners.push(cell);
      if (!cell) continue;
      cell.seen += calls[tool] as number;
      cell.sum += counted[tool] as number;
    }
    if (isTimed) shareOut(samples, counted, owners);
    for (let word = 0; word < width; word++) {
      for (let tool = 0; tool < owners.length; tool++) {
        const cell = owners[tool];
        if (cell) cell.bits |= opened[tool * width + word] as number;
      }
      for (const cell of cells) {
        cell.opened += onesIn(cell.bits);
        cell.bits = 0;
      }
    }
  }
  return cells.map(({ seen, sum, opened, runs }) => cellOf({ seen, sum, opened, samples: runs }, isTimed));
}

/** What `countCalls` makes of the runs' tally as one cell, in a single pass. With `only`, it is of that tool's tag. */
export function countRuns(runs: Run[], statistic: Statistic, only: number | undefined): Cell {
  const needed = statistic === "rate" ? FAILED_CALL : 0;
  const isTimed = typeof statistic === "number";
  const samples = new Float32Array(isTimed ? runs.reduce((all, { first, end }) => all + end - first, 0) : 0);
  let [seen, sum, opened, isOpened] = [0, 0, 0, false];
  for (const { trail, times: durations, first, end } of runs) {
    const { tags, placed, flags } = trail;
    for (let call = first; call < end; call++) {
      const own = flags[call] as number;
      if (own & FIRST_CALL) isOpened = false;
      if (only !== undefined && tags[placed[call] as number] !== only) continue;
      seen++;
      if ((own & needed) !== needed || (isTimed && Number.isNaN(durations[call]))) continue;
      if (isTimed) samples[sum] = durations[call] as number;
      sum++;
      if (!isOpened) opened++;
      isOpened = true;
    }
  }
  return cellOf({ seen, sum, opened, samples: isTimed ? [samples.subarray(0, sum)] : [] }, isTimed);
}
