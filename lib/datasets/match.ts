import { groupBy } from "@/lib/lists/group";
import type { Change } from "./commit";
import { type Entry, inOrder, newExampleId, type Packed } from "./entry";

export type Candidate = Packed & { id?: string | undefined; splits?: string[] | undefined };

/**
 * The change that makes `given` the whole of a version. An example is an earlier one if it has its id, else if it is
 * equal, else if its input is. Each earlier example is taken once, so equal rows pair off in order.
 */
export function replacing(before: Entry[], given: Candidate[]): Omit<Change, "note"> {
  const free = new Set(before);
  const earlier = new Map<number, Entry>();
  for (const key of ["id", "hash", "inputHash"] as const) {
    const waiting = groupBy([...free].reverse(), (entry): string | undefined => entry[key]);
    for (const [index, candidate] of given.entries()) {
      const entry = earlier.has(index) ? undefined : waiting.get(candidate[key])?.pop();
      if (!entry) continue;
      earlier.set(index, entry);
      free.delete(entry);
    }
  }
  const put = given.map((candidate, position) => {
    const { id = newExampleId(), splits = [] } = earlier.get(position) ?? {};
    return { ...candidate, id, position, splits: inOrder(candidate.splits ?? splits) };
  });
  return { put, before, removed: [...free].map(({ id }) => id) };
}
