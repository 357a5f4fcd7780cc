import { expect } from "vitest";
import type { z } from "zod";
import { queryOf } from "@/lib/api/route";
import type { Project } from "@/lib/projects/schema";
import { SCANNED } from "./dashboard-traffic";

/** Sums of fractions differ in their last digits with the order in which they are added. */
function comparable(reply: unknown): unknown {
  return JSON.parse(JSON.stringify(reply), (key, value) => {
    if (key === "filter") return 0;
    return typeof value === "number" ? Number(value.toPrecision(10)) : value;
  });
}

/** Holds a dashboard's reply to the one that the database gives from the conversations alone, and returns it. */
export async function expectAsScanned<Query, Reply>(
  read: (project: Project, query: Query) => Promise<Reply>,
  schema: z.ZodType<Query>,
  project: Project,
  query: string,
): Promise<Reply> {
  const ask = (text: string): Promise<Reply> => read(project, schema.parse(queryOf(new URLSearchParams(text))));
  const reply = await ask(query);
  expect(comparable(reply), query).toEqual(comparable(await ask(`${query}&${SCANNED}`)));
  return reply;
}
