import { Prisma } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { clean } from "@/lib/text/clean";
import { hasScore, IN_FORCE, visibleIn } from "./visible";

const { sql } = Prisma;

const COMPARISON = /^(.+?)(<=|>=|<|>)(-?\d{1,100}(?:\.\d{1,100})?)$/s;

type Comparison = { operator: "<" | "<=" | ">" | ">="; bound: number };
/** A score's name, alone or with what the score has to say. */
export type Reading = { name: string; label?: string; comparison?: Comparison };

/** Names and labels may hold an equals sign or an operator themselves, so a filter has several readings. */
export function readingsOf(given: string): Reading[] {
  const text = clean(given);
  const [, name, operator, bound] = COMPARISON.exec(text) ?? [];
  return [
    { name: text },
    ...[...text.matchAll(/=/g)].map(({ index }) => ({ name: text.slice(0, index), label: text.slice(index + 1) })),
    ...(name ? [{ name, comparison: { operator, bound: Number(bound) } as Comparison }] : []),
  ];
}

function fitting({ name, label, comparison }: Reading): Prisma.Sql {
  if (comparison)
    return sql`s.name = ${name} AND s.value ${Prisma.raw(comparison.operator)} ${comparison.bound}::float8`;
  if (label === undefined) return sql`s.name = ${name}`;
  return sql`s.name = ${name} AND (s.label = ${label} OR ${label} = ANY(s.labels))`;
}

/** Whether `conversations c` has a score that fits `name`, `name=label`, or a comparison such as `name<0.5`. */
export function scoredAs(project: Project, given: string): Prisma.Sql {
  const named = Prisma.join(readingsOf(given).map(fitting), " OR ");
  return hasScore(sql`(${named}) AND ${visibleIn(project)} AND ${IN_FORCE}`);
}
