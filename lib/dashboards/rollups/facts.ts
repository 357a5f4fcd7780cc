import { TAGGED } from "@/lib/conversations/queries/marked";
import { type Db, Prisma } from "@/lib/db/client";
import { addTo, distinct, groupBy } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { IN_FORCE, visibleIn } from "@/lib/scores/queries/visible";
import { splitPair } from "@/lib/text/pair";
import { HOUR_MS } from "@/lib/time/calendar";
import { type Recipe, recipeOf } from "../recipes";
import { MEASURES, type Measure } from "../schema";
import { countScores, type ScoreCounts } from "../score-counts";
import { LISTS, type Lists, type ScoreSpread } from "../sheets/columns";
import { bytesOf } from "./packed";
import { isStored } from "./shelves";
import { ROLLED_SOURCES } from "./stale";

const { sql } = Prisma;

const PAGE = 1000;

/** One conversation's number for a measure, and for a measure of scores the score's name. */
export type Value = { measure: Measure; recipe: Recipe; score?: string; value: number | null; unknown: boolean };
export type Facts = {
  /** In milliseconds from the start of the hour. */
  started: number;
  lists: Lists;
  meta: Map<string, string[]>;
  modes: string[];
  values: Value[];
  /** Of its scores in force, by name. */
  spreads: [string, ScoreSpread][];
  counts: ScoreCounts[];
  trail: Buffer;
  times: Buffer;
};

type Row = { id: string; started_at: Date; json: string; tool_trail: Uint8Array; tool_times: Uint8Array };
type Listed = [lists: Lists, pairs: string[], values: (number | null)[], unknown: boolean[]];
type ScoreRow = { id: string; score: string; place: number; value: number | null };
type Taken = { measure: Measure; recipe: Recipe };

function metaOf(pairs: string[]): Facts["meta"] {
  const meta: Facts["meta"] = new Map();
  for (const pair of pairs) if (pair.includes("=")) addTo(meta, ...splitPair(pair));
  return meta;
}

async function scoreValues(tx: Db, scored: Taken[], ids: string[]): Promise<Map<string, ScoreRow[]>> {
  const each = scored.map(
    ({ recipe }, place) => sql`
      SELECT s.conversation_id AS id, s.name AS score, ${place}::int AS place, (${recipe.value})::float8 AS value
      FROM scores s WHERE s.conversation_id = ANY(${ids}::text[]) AND ${recipe.scores} GROUP BY 1, 2`,
  );
  return groupBy(await tx.$queryRaw<ScoreRow[]>(Prisma.join(each, " UNION ALL ")), ({ id }) => id);
}

async function modesIn(tx: Db, project: Project, ids: string[]): Promise<Map<string, string>> {
  const rows = await tx.$queryRaw<{ id: string; modes: string }[]>`
    SELECT conversation_id AS id, json_agg(DISTINCT label ORDER BY label)::text AS modes FROM scores s
    WHERE conversation_id = ANY(${ids}::text[]) AND ${visibleIn(project)} AND ${TAGGED} GROUP BY 1`;
  return new Map(rows.map(({ id, modes }) => [id, modes]));
}

type SpreadRow = { id: string; name: string; labels: string; least: number | null; most: number | null };

async function spreadsIn(tx: Db, project: Project, ids: string[]): Promise<Map<string, SpreadRow[]>> {
  const rows = await tx.$queryRaw<SpreadRow[]>`
    SELECT s.conversation_id AS id, s.name, json_agg(DISTINCT array_append(s.labels, s.label))::text AS labels,
      min(s.value) AS least, max(s.value) AS most
    FROM scores s WHERE s.conversation_id = ANY(${ids}::text[]) AND ${visibleIn(project)} AND ${IN_FORCE} GROUP BY 1, 2`;
  return groupBy(rows, ({ id }) => id);
}

function spreadOf({ name, labels, least, most }: SpreadRow): [string, ScoreSpread] {
  return [name, [distinct<string>(JSON.parse(labels).flat()), least, most]];
}

/** An hour's conversations, a page at a time, measured by the same recipes as a scan. No score is hidden. */
export async function* factsOf(tx: Db, { id, name }: Project, hour: number): AsyncGenerator<Facts[]> {
  const project = { id, name };
  const taken = (Object.keys(MEASURES) as Measure[])
    .filter((measure) => isStored(measure) && MEASURES[measure].of === "conversation")
    .map((measure): Taken => ({ measure, recipe: recipeOf(project, measure) }));
  const [own, scored] = [taken.filter(({ recipe }) => !recipe.scores), taken.filter(({ recipe }) => recipe.scores)];
  const list = (items: Prisma.Sql[]): Prisma.Sql => sql`ARRAY[${Prisma.join(items)}]`;
  const named = Object.entries(LISTS).map(([key, value]) => sql`${key}::text, ${value}`);
  const json = sql`json_build_array(json_build_object(${Prisma.join(named)}), c.meta_pairs,
    ${list(own.map(({ recipe }) => sql`(${recipe.value})::float8`))},
    ${list(own.map(({ recipe }) => sql`(${recipe.unknown ?? sql`NULL::boolean`})`))})`;
  const start = sql`to_timestamp(${(hour * HOUR_MS) / 1000}::float8)`;
  for (let after: Prisma.Sql | undefined = sql`c.started_at >= ${start}`; after; ) {
    const rows: Row[] = await tx.$queryRaw`
      SELECT c.id, c.started_at, ${json}::text AS json, c.tool_trail, c.tool_times FROM conversations c
      WHERE c.project_id = ${id} AND c.source = ANY(${ROLLED_SOURCES}::text[]) AND ${after}
        AND c.started_at < to_timestamp(${((hour + 1) * HOUR_MS) / 1000}::float8)
      ORDER BY c.started_at, c.id LIMIT ${PAGE}`;
    if (rows.length === 0) return;
    const ids = rows.map((row) => row.id);
    const scores = await scoreValues(tx, scored, ids);
    const modes = await modesIn(tx, project, ids);
    const spreads = await spreadsIn(tx, project, ids);
    const among = sql`WHERE s.conversation_id = ANY(${ids}::text[])`;
    const counts = groupBy(await countScores(tx, project, among, sql`s.conversation_id`), ({ owner }) => owner);
    yield rows.map((row): Facts => {
      const [lists, pairs, values, unknown]: Listed = JSON.parse(row.json);
      const ofRow = own.map((one, index): Value => {
        const value = values[index] ?? null;
        return { ...one, value, unknown: unknown[index] ?? value === null };
      });
      const ofScores = (scores.get(row.id) ?? []).map(
        ({ place, score, value }): Value => ({ ...(scored[place] as Taken), score, value, unknown: value === null }),
      );
      return {
        started: row.started_at.getTime() - hour * HOUR_MS,
        lists,
        meta: metaOf(pairs),
        modes: JSON.parse(modes.get(row.id) ?? "[]"),
        values: [...ofRow, ...ofScores],
        spreads: (spreads.get(row.id) ?? []).map(spreadOf),
        counts: (counts.get(row.id) ?? []).map((one) => one.counts),
        trail: bytesOf(row.tool_trail),
        times: bytesOf(row.tool_times),
      };
    });
    const last = rows[PAGE - 1];
    after = last && sql`(c.started_at, c.id) > (${last.started_at.toISOString()}::timestamptz, ${last.id})`;
  }
}
