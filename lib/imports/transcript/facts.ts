import { z } from "zod";
import { noticeSchema } from "@/lib/conversations/schema";
import { isExactNumber, type Json, type JsonObject } from "@/lib/json/exact";
import { textOf } from "@/lib/json/fields";
import { numeric } from "../fields";

const label = z
  .custom<Json>((value) => typeof value === "string" || typeof value === "number" || isExactNumber(value))
  .transform(textOf);

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
const YEAR_10000 = Date.UTC(10_000, 0);

/** ISO 8601, in UTC unless it says otherwise, or a Unix time in seconds, milliseconds, microseconds or nanoseconds. */
function instantOf(text: string): number {
  if (/^\d{9,19}(\.\d+)?$/.test(text)) {
    let seconds = Number(text);
    while (seconds >= 1e11) seconds /= 1000;
    return Math.round(seconds * 1000);
  }
  const [, day, time = "00:00", zone = "Z"] = ISO_TIME.exec(text) ?? [];
  if (!z.iso.date().safeParse(day).success) return Number.NaN;
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.length > 3 ? zone.slice(-2) : "00"}` : "Z";
  return Date.parse(`${day}T${time}${offset}`);
}

const instant = label
  .transform((text) => instantOf(text?.trim() ?? ""))
  .refine((time) => time >= 0 && time < YEAR_10000)
  .transform((time) => new Date(time).toISOString());

const FACTS = {
  name: label,
  description: label,
  session_id: label,
  user_id: label,
  started_at: instant,
  duration_ms: numeric(z.number().min(0).max(1e15)),
  notices: z.array(noticeSchema),
};

type Facts = { [Key in keyof typeof FACTS]?: z.infer<(typeof FACTS)[Key]> };

const OTHER_TIMES = ["created_at", "timestamp", "start_time", "created"];

/** What a record says about its conversation, and the keys that said it. A value that does not fit stays in `meta`. */
export function readFacts(record: JsonObject, notes: Set<string>): { facts: Facts; read: string[] } {
  const found = Object.entries(FACTS).flatMap(([key, schema]) => {
    const value = record[key] ?? undefined;
    const fact = value === undefined ? undefined : schema.safeParse(value).data;
    return value !== undefined && fact === undefined ? [] : [[key, fact] as const];
  });
  const facts: Facts = Object.fromEntries(found);
  if (!("started_at" in facts)) notes.add("A `started_at` that is not an ISO 8601 or Unix time was kept in `meta`");
  for (const key of OTHER_TIMES) if (key in record) facts.started_at ??= instant.safeParse(record[key]).data;
  return { facts, read: found.map(([key]) => key) };
}
