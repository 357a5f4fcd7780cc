import { randomBytes } from "node:crypto";
import { insertInto } from "@/lib/db/bulk";
import { type Db, transaction } from "@/lib/db/client";
import { pacer } from "@/lib/jobs/pace";
import type { Project } from "@/lib/projects/schema";
import { sum } from "@/lib/stats/interval";
import { packTally, tallyCalls, tallyShelf } from "../calls";
import { recipeOf } from "../recipes";
import { runOf } from "../runs";
import { MAX_DEPTH } from "../schema";
import { ScoreCounter } from "../score-counts";
import { PART_NAMES } from "../sheets/columns";
import { HourSheet } from "../sheets/write";
import { packWalk, walkOf, walkShelf } from "../walk";
import { factsOf } from "./facts";
import { type Edition, SCORES_IN_USE, type Shelf, WHOLE } from "./shelves";
import { lockRollups } from "./stale";
import { HourSums } from "./sums";

type Bodies = Map<string, Record<string, string>>;

async function bodiesOf(tx: Db, project: Project, hour: number): Promise<Bodies> {
  const [sums, sheet, scores, pace] = [new HourSums(), new HourSheet(), new ScoreCounter(), pacer()];
  const [trails, timings]: [Buffer[], Buffer[]] = [[], []];
  for await (const facts of factsOf(tx, project, hour)) {
    for (const one of facts) {
      sums.add(one);
      sheet.add(one);
      scores.add(one.counts);
      trails.push(one.trail);
      timings.push(one.times);
      if (pace.due()) await pace.pause();
    }
  }
  if (sheet.rows === 0) return new Map();
  const bodies: Bodies = new Map(sheet.stored());
  const sizes = PART_NAMES.map((part) => sum(Object.values(bodies.get(part) ?? {}).map(({ length }) => length)));
  const edition: Edition = [randomBytes(9).toString("base64"), sheet.rows, sizes];
  bodies.set(WHOLE, { edition: JSON.stringify(edition) });
  function put({ part, fields }: Shelf, ...texts: string[]): void {
    const body = bodies.get(part) ?? {};
    for (const [index, field] of fields.entries()) body[field] = texts[index] as string;
    bodies.set(part, body);
  }
  for (const [shelf, text] of sums.stored()) put(shelf, text);
  put(SCORES_IN_USE, JSON.stringify(scores.counts()));
  const runs = [runOf(Buffer.concat(trails), Buffer.concat(timings))];
  for (const measure of ["tool_calls", "tool_error_rate", "tool_latency_p50"] as const) {
    put(tallyShelf(measure), packTally(tallyCalls(runs, sheet.rows, recipeOf(project, measure).statistic)));
  }
  put(walkShelf(MAX_DEPTH), ...packWalk(walkOf(runs, sheet.rows, MAX_DEPTH)));
  return bodies;
}

/**
 * Makes an hour's rollup anew from its conversations. It takes the changes first and reads second, so a write that it
 * might miss leaves a change of its own, and the hour stays stale.
 */
export function rollUp(project: Project, hour: number): Promise<void> {
  return transaction(async (tx) => {
    await lockRollups(tx, project);
    // On Citus a change shows before the workers have committed what it is about. Its writer holds a lock until they have.
    const taken = await tx.$executeRaw`
      DELETE FROM rollup_changes WHERE project_id = ${project.id} AND hour = ${hour}
        AND xmin <> ALL(ARRAY(SELECT transactionid FROM pg_locks WHERE locktype = 'transactionid'))`;
    // Another server has done it, or the project is gone.
    if (taken === 0) return;
    const bodies = await bodiesOf(tx, project, hour);
    await tx.$executeRaw`DELETE FROM rollups WHERE project_id = ${project.id} AND hour = ${hour}`;
    if (bodies.size === 0) return;
    await tx.$executeRaw(
      insertInto("rollups", [...bodies], {
        project_id: ["int", () => project.id],
        hour: ["int", () => hour],
        part: ["text", ([part]) => part],
        body: ["jsonb", ([, body]) => JSON.stringify(body)],
      }),
    );
  });
}
