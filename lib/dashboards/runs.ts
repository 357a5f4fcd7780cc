import { CALL_BYTES, TAG_BYTES, TIME_BYTES } from "@/lib/conversations/trail";
import type { Counts } from "./rollups/packed";
import { Places, viewOf } from "./tools";

/** Some conversations' trails, taken apart: each call's tool, by its place in `tags`, and its flags. */
export type Trail = { tags: Int32Array; placed: Counts; flags: Uint8Array };

/** The calls of a trail from `first` up to `end`, which are those of whole conversations. */
export type Run = { trail: Trail; times: Float32Array; first: number; end: number };

export const NO_TIMES = new Float32Array();

export function readTrail(bytes: Buffer): Trail {
  const [view, places, length] = [viewOf(bytes), new Places(), bytes.length / CALL_BYTES];
  const [placed, flags] = [new Uint32Array(length), new Uint8Array(length)];
  for (let call = 0; call < length; call++) {
    placed[call] = places.of(view.getInt32(call * CALL_BYTES));
    flags[call] = view.getUint8(call * CALL_BYTES + TAG_BYTES);
  }
  const tags = Int32Array.from(places.tags);
  return { tags, placed: tags.length <= 2 ** 8 ? new Uint8Array(placed) : placed, flags };
}

export function readTimes(bytes: Buffer): Float32Array {
  const [view, times] = [viewOf(bytes), new Float32Array(bytes.length / TIME_BYTES)];
  for (let call = 0; call < times.length; call++) times[call] = view.getFloat32(call * TIME_BYTES);
  return times;
}

/** Of the bytes that conversations' rows have, joined end to end. */
export function runOf(trailBytes: Buffer, timeBytes?: Buffer): Run {
  const trail = readTrail(trailBytes);
  return { trail, times: timeBytes ? readTimes(timeBytes) : NO_TIMES, first: 0, end: trail.flags.length };
}

/** One list of the runs' tools, and for each run the place in it of each of its own. Some may have no call in a run. */
export function commonPlaces(runs: Run[]): { tags: Int32Array; renumbered: number[][] } {
  const [places, byTrail] = [new Places(), new Map<Trail, number[]>()];
  const renumbered = runs.map(({ trail }) => {
    let own = byTrail.get(trail);
    if (own) return own;
    own = [];
    for (let place = 0; place < trail.tags.length; place++) own.push(places.of(trail.tags[place] as number));
    byTrail.set(trail, own);
    return own;
  });
  return { tags: Int32Array.from(places.tags), renumbered };
}
