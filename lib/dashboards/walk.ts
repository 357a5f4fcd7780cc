import { FAILED_CALL, FIRST_CALL } from "@/lib/conversations/trail";
import { times } from "@/lib/stats/random";
import { type Counts, pack, packCounts, unpack, unpackCounts } from "./rollups/packed";
import type { Shelf } from "./rollups/shelves";
import { commonPlaces, type Run } from "./runs";
import { Places } from "./tools";

/** A move is four numbers in a row: two tools, by their places in `tags`, and two counts. */
export const MOVE = 4;

/** Where some conversations went. Walks of different conversations add up, whichever tools are then shown. */
export type Walk = {
  conversations: number;
  tags: Int32Array;
  calls: Counts;
  /** A tool, the one directly after it, how often, and in how many conversations. */
  pairs: Counts;
  /** For each step: its tool, the next one or `tags.length` for none, the conversations, and those that failed there. */
  steps: Counts[];
};

/** Counts moves, and gives them in the order in which it met them. */
class Moves {
  private readonly places = new Places();
  readonly numbers: number[] = [];

  private readonly tools: number;

  constructor(tools: number) {
    this.tools = tools;
  }

  /** Gives where the move is in `numbers`. */
  count(first: number, next: number, often = 1): number {
    const start = this.places.of(first * (this.tools + 1) + next) * MOVE;
    if (start === this.numbers.length) this.numbers.push(first, next, 0, 0);
    (this.numbers[start + 2] as number) += often;
    return start;
  }

  /** `places` has this count's place for each tool of the other's. */
  add(moves: Counts, places: number[]): void {
    for (let at = 0; at < moves.length; at += MOVE) {
      const first = places[moves[at] as number] as number;
      const start = this.count(first, places[moves[at + 1] as number] as number, moves[at + 2]);
      (this.numbers[start + 3] as number) += moves[at + 3] as number;
    }
  }
}

const countsOf = ({ numbers }: Moves): Counts => Uint32Array.from(numbers);

/** Conversations without any call have no trail, so their number comes apart. */
export function walkOf(runs: Run[], conversations: number, depth: number): Walk {
  const { tags, renumbered } = commonPlaces(runs);
  const none = tags.length;
  const calls = new Uint32Array(none);
  const [pairs, steps] = [new Moves(none), times(depth, () => new Moves(none))];
  const lastSeenIn: number[] = [];
  for (let index = 0, conversation = 0; index < runs.length; index++) {
    const { trail, first, end } = runs[index] as Run;
    const { placed, flags } = trail;
    const places = renumbered[index] as number[];
    for (let call = first, position = 0; call < end; call++) {
      const place = places[placed[call] as number] as number;
      const isLast = call + 1 === end || ((flags[call + 1] as number) & FIRST_CALL) !== 0;
      const next = isLast ? none : (places[placed[call + 1] as number] as number);
      (calls[place] as number)++;
      if (position < depth) {
        const step = steps[position] as Moves;
        (step.numbers[step.count(place, next) + 3] as number) += (flags[call] as number) & FAILED_CALL;
      }
      position++;
      if (isLast) {
        position = 0;
        conversation++;
        continue;
      }
      const pair = pairs.count(place, next);
      if (lastSeenIn[pair / MOVE] !== conversation) (pairs.numbers[pair + 3] as number)++;
      lastSeenIn[pair / MOVE] = conversation;
    }
  }
  return { conversations, tags, calls, pairs: countsOf(pairs), steps: steps.map(countsOf) };
}

export function joinWalks(walks: Walk[], depth: number): Walk {
  const places = new Places();
  const renumbered = walks.map(({ tags }) => Array.from(tags, (tag) => places.of(tag)));
  const tools = places.tags.length;
  const calls = new Uint32Array(tools);
  const [pairs, steps] = [new Moves(tools), times(depth, () => new Moves(tools))];
  let conversations = 0;
  for (const [index, walk] of walks.entries()) {
    const own = renumbered[index] as number[];
    for (const [place, joined] of own.entries()) (calls[joined] as number) += walk.calls[place] as number;
    own.push(tools);
    conversations += walk.conversations;
    pairs.add(walk.pairs, own);
    for (const [step, moves] of steps.entries()) moves.add(walk.steps[step] as Counts, own);
  }
  return {
    conversations,
    tags: Int32Array.from(places.tags),
    calls,
    pairs: countsOf(pairs),
    steps: steps.map(countsOf),
  };
}

export function walkShelf(depth: number): Shelf<Walk> {
  const fields = ["conversations", "tags", "calls", "pairs", ...times(depth, (n) => `step ${n}`)];
  return { part: "paths", fields, read: unpackWalk };
}

export function packWalk({ conversations, tags, calls, pairs, steps }: Walk): string[] {
  return [`${conversations}`, pack(tags), ...[calls, pairs, ...steps].map(packCounts)];
}

function unpackWalk([conversations, tags = "", ...rest]: string[]): Walk {
  const [calls, pairs, ...steps] = rest.map(unpackCounts) as [Counts, Counts, ...Counts[]];
  return { conversations: Number(conversations), tags: unpack(tags, Int32Array), calls, pairs, steps };
}
