import { randomInt } from "node:crypto";
import { ApiError } from "@/lib/api/errors";
import type { Filter } from "@/lib/conversations/filter";
import { filterOfQuery } from "@/lib/conversations/queries/from-query";
import { matching } from "@/lib/conversations/queries/where";
import { db, Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { lotOf } from "@/lib/review/fills";
import type { Sampling } from "@/lib/scores/schema";
import { type EvaluationInput, MAX_EVALUATED } from "./schema";

/** What happened outside Toolmark. Experiments and episodes are scored by what made them. */
export const LIVE_SOURCES: Filter["source"] = ["traces", "import"];

export function liveFilter(query: string): Filter {
  const filter = filterOfQuery(query);
  return { ...filter, source: filter.source.filter((source) => LIVE_SOURCES.includes(source)) };
}

/** The conversations that an input selects now, in a seeded random order, and how they were chosen. */
export async function select(project: Project, input: EvaluationInput): Promise<{ ids: string[]; sampling: Sampling }> {
  const { rate, size, seed = randomInt(1_000_000) } = input;
  const search = new URLSearchParams(input.query);
  const filter = rate === undefined ? filterOfQuery(input.query) : liveFilter(input.query);
  if (rate !== undefined) {
    if (filter.source.length === 0)
      throw new ApiError(400, "query: Online evaluation leaves out experiments and episodes");
    return { ids: [], sampling: { method: "continuous", query: search.toString(), rate, seed } };
  }
  const rows = await db().$queryRaw<{ id: string; population: number }[]>(Prisma.sql`
    SELECT c.id, count(*) OVER ()::int AS population FROM conversations c WHERE ${matching(project, filter)}
    ORDER BY ${lotOf(seed)}, c.id LIMIT ${size ?? MAX_EVALUATED}`);
  const population = rows[0]?.population ?? 0;
  if (size === undefined && population > MAX_EVALUATED)
    throw new ApiError(
      400,
      `${population} conversations match, and one evaluation may have ${MAX_EVALUATED}. Take a sample`,
    );
  search.delete("id");
  const how =
    size === undefined
      ? ({ method: filter.id ? "selection" : "filter" } as const)
      : ({ method: "sample", seed } as const);
  return {
    ids: rows.map(({ id }) => id),
    sampling: { ...how, query: search.toString(), population, size: rows.length },
  };
}
