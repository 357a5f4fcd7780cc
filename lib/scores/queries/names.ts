import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import type { ScoreName } from "../schema";
import { visibleIn } from "./visible";

/** The names that a project's scores have, commonest first. */
export function scoreNames(project: Project): Promise<ScoreName[]> {
  return db().$queryRaw`
    WITH kinds AS (
      SELECT name, source, label, labels, count(*) AS count, count(value) AS valued FROM scores s
      WHERE ${visibleIn(project)} GROUP BY name, source, label, labels),
    counted AS (
      SELECT name, one, sum(count) AS count, row_number() OVER (PARTITION BY name ORDER BY sum(count) DESC, one) AS rank
      FROM kinds, unnest(labels || label) one WHERE one IS NOT NULL GROUP BY name, one),
    commonest AS (
      SELECT name, jsonb_agg(jsonb_build_object('label', one, 'count', count) ORDER BY rank) AS labels FROM counted
      WHERE rank <= 50 GROUP BY name)
    SELECT name, sum(count)::int AS count, array_agg(DISTINCT source) AS sources, sum(valued) > 0 AS valued,
      coalesce(commonest.labels, '[]') AS labels
    FROM kinds LEFT JOIN commonest USING (name) GROUP BY name, commonest.labels ORDER BY 2 DESC, name`;
}
