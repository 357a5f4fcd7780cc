import { Prisma } from "@/lib/db/client";
import { type Counts, unpackCounts } from "../rollups/packed";
import { fieldOf, type Shelf } from "../rollups/shelves";
import { readTimes, readTrail } from "../runs";
import type { Measure } from "../schema";
import type { ScoreCounts } from "../score-counts";

const { sql } = Prisma;

/**
 * An hour's sheet has a row for each conversation, in the order of their starts. A column has each distinct value once,
 * and for each row a code: the value's place among them. Code 0, and any row past the last code, is for no value.
 * In a column of lists, a row has as many codes as `lengths` says.
 */
export type Column<Value> = { values: (Value | undefined)[]; codes: Counts; lengths: Counts | undefined };
export type ColumnShelf<Value> = Shelf<Column<Value>>;

/** Columns that are read together share a part. */
export const PARTS = {
  own: "each",
  meta: "each meta",
  scores: "each score",
  trail: "each trail",
  times: "each time",
};

/** In the order in which an edition has their sizes. */
export const PART_NAMES = Object.values(PARTS);

/** The codes, the lengths if there are any, and the values as JSON, with a tab between them. */
function readColumn<Value>([text]: string[]): Column<Value> {
  const [codes, lengths, values = "[]"] = text?.split("\t") ?? [];
  return {
    values: [undefined, ...JSON.parse(values)],
    codes: codes ? unpackCounts(codes) : new Uint8Array(),
    lengths: lengths ? unpackCounts(lengths) : undefined,
  };
}

function column<Value>(part: string, field: string): ColumnShelf<Value> {
  return { part, fields: [field], scored: part === PARTS.scores, read: readColumn };
}

/** What filters and splits ask of a conversation's own row, besides its numbers. Tools are in the order of their first calls. */
export const LISTS = {
  source: sql`ARRAY[c.source]`,
  user: sql`array_remove(ARRAY[c.user_id], NULL)`,
  model: sql`c.models`,
  agent: sql`c.agent_names`,
  prompt: sql`array_remove(ARRAY[c.prompt], NULL)`,
  tool: sql`c.tool_names`,
};
export type Lists = Record<keyof typeof LISTS, string[]>;

/** All that a filter can ask of a conversation's scores of one name. */
export type ScoreSpread = [labels: string[], least: number | null, most: number | null];

/** In milliseconds from the start of the hour. */
export const STARTED = column<number>(PARTS.own, "started");
export const MODES = column<string>(PARTS.scores, "modes");
export const SCORE_COUNTS = column<ScoreCounts[]>(PARTS.scores, "counts");

export const listColumn = (name: keyof Lists): ColumnShelf<string> => column(PARTS.own, name);
export const metaColumn = (key: string): ColumnShelf<string> => column(PARTS.meta, `meta ${key}`);
export const spreadColumn = (score: string): ColumnShelf<ScoreSpread> => column(PARTS.scores, `spread ${score}`);
/** For a measure whose recipe says itself what is unknown. */
export const unknownColumn = (measure: Measure): ColumnShelf<boolean> => column(PARTS.own, `unknown ${measure}`);

/** A conversation without the score has no value, and one whose score gives no number has null. */
export function measureColumn(measure: Measure, score?: string): ColumnShelf<number | null> {
  const { field, scored } = fieldOf(measure, score);
  return column(scored ? PARTS.scores : PARTS.own, field);
}

function bytesShelf<Held>(part: string, read: (bytes: Buffer) => Held): Shelf<Held> {
  return { part, fields: ["bytes"], read: ([text = ""]) => read(Buffer.from(text, "base64")) };
}

/** The rows' trails and times, end to end. */
export const TRAIL = bytesShelf(PARTS.trail, readTrail);
export const TIMES = bytesShelf(PARTS.times, readTimes);
export const CALL_COUNTS = measureColumn("tool_calls");
