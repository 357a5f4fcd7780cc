import type { Mark } from "@/lib/conversations/mark";
import type { Project } from "@/lib/projects/schema";
import { drillTo } from "./drill";
import { END, type Flow, followPairs, followSteps, REST } from "./flows";
import { rangeOf } from "./range";
import { readRange } from "./rollups/read";
import { runOf } from "./runs";
import { type Drill, MAX_GROUPS, type PathNode, type Paths, type PathsQuery, type Period } from "./schema";
import { callsAdder } from "./sheets/add-up";
import { rankTools, toolNames } from "./tools";
import { joinWalks, type Walk, walkOf, walkShelf } from "./walk";

async function walkIn(project: Project, query: PathsQuery, period: Period): Promise<Walk> {
  const { depth } = query;
  const { shelves, addUp } = callsAdder(false);
  const walks = await readRange(project, {
    filter: { ...query, ...period },
    edges: [],
    rolled: { shelf: walkShelf(depth), take: (walk) => [walk] },
    adder: {
      shelves,
      addUp: (sheets) => addUp(sheets).map(({ runs, seen }) => walkOf(runs, seen, depth)),
    },
    async scan(tx, where) {
      const rows = await tx.$queryRaw<{ conversations: number; hex: string | null }[]>`
        SELECT count(*)::int AS conversations, encode(string_agg(c.tool_trail, ''::bytea), 'hex') AS hex
        FROM conversations c WHERE ${where}`;
      return rows.map(({ hex, conversations }) => walkOf([runOf(Buffer.from(hex ?? "", "hex"))], conversations, depth));
    },
  });
  return joinWalks(walks, depth);
}

/** Where conversations go from each of their first calls to the next, and which tool follows which. */
export async function toolPaths(project: Project, query: PathsQuery): Promise<Paths> {
  const { period } = rangeOf(query);
  const [walk, names] = await Promise.all([walkIn(project, query, period), toolNames(project)]);
  const drill = (count: number, ...marks: Mark[]): Drill => ({
    conversations: count,
    filter: drillTo(query, period, marks),
  });

  const steps = followSteps(walk, names, query.top);
  function markOf(index: number, place: string | symbol, failed?: true): Mark {
    if (place === END) return { kind: "end", at: index + 1 };
    const shown = [...(steps[index]?.keys() ?? [])].filter((other) => typeof other === "string");
    return { kind: "step", at: index + 1, ...(typeof place === "string" ? { is: place } : { not: shown }), failed };
  }
  const stops = steps.flatMap((step, index) => [...step].map(([place, stop]) => ({ index, place, stop })));
  const drills = ({ count, failed }: Flow, index: number, place: string | symbol, ...more: Mark[]) => ({
    ...drill(count, markOf(index, place), ...more),
    // No conversation both ends at a step and fails there.
    failed: drill(failed, markOf(index, place, true), ...(place === END ? [markOf(index, REST, true)] : more)),
  });
  const nodes = stops.map(
    ({ index, place, stop }): PathNode => ({
      step: index + 1,
      kind: place === END ? "end" : place === REST ? "rest" : "tool",
      tool: typeof place === "string" ? place : null,
      ...drills(stop, index, place),
    }),
  );
  const links = stops.flatMap(({ index, place, stop }, source) =>
    stops.flatMap((next, target) => {
      const flow = stop.onward.get(next.stop);
      return flow ? { source, target, ...drills(flow, index, place, markOf(next.index, next.place)) } : [];
    }),
  );
  const transitions = followPairs(walk, rankTools([walk], names).slice(0, MAX_GROUPS)).map(
    ({ first, next, calls, conversations: count }) => ({
      first,
      next,
      calls,
      ...drill(count, { kind: "follows", first, next }),
    }),
  );
  return { conversations: walk.conversations, nodes, links, transitions };
}
