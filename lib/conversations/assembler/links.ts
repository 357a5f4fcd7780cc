import { type Link, linksOf, OPEN_NS, predecessorOf } from "@/lib/conversations/assemble/continuation";
import { insertInto, rowsOf } from "@/lib/db/bulk";
import { type Db, Prisma } from "@/lib/db/client";
import { groupBy } from "@/lib/lists/group";
import { compare } from "@/lib/spans/time";
import type { TraceFacts } from "@/lib/spans/traces";

const LINK = Prisma.sql`l.trace_id AS "traceId", l.at_ns AS "atNs", l.continues, l.history, l.reply,
  l.call_id AS "callId", l.user_id AS "userId"`;

/**
 * Replaces the links of traces that have changed, and returns the predecessor of every trace whose own may be another
 * now. `unlinked` are traces that had links and need none, since they have gained a session id.
 */
export async function relink(tx: Db, projectId: number, traces: TraceFacts[], unlinked: string[]) {
  const predecessors = new Map<string, string | null>(traces.map((trace) => [trace.id, null]));
  const ids = [...predecessors.keys(), ...unlinked];
  if (ids.length === 0) return predecessors;
  const removed = await tx.$queryRaw<Link[]>`
    DELETE FROM trace_links l WHERE project_id = ${projectId} AND trace_id = ANY(${ids}::text[]) RETURNING ${LINK}`;
  const added = traces.flatMap(({ id, startNs, digests }) =>
    linksOf(id, startNs, digests).map((link, position) => ({ ...link, position })),
  );
  await tx.$executeRaw(
    insertInto("trace_links", added, {
      trace_id: ["text", (link) => link.traceId],
      project_id: ["int", () => projectId],
      position: ["int", (link) => link.position],
      at_ns: ["bigint", (link) => link.atNs],
      continues: ["boolean", (link) => link.continues],
      history: ["text", (link) => link.history],
      reply: ["text", (link) => link.reply],
      call_id: ["text", (link) => link.callId],
      user_id: ["text", (link) => link.userId],
    }),
  );
  const affected = await linksAround(tx, projectId, [...removed, ...added], 0n, OPEN_NS, [true]);
  const around = groupBy(
    await linksAround(tx, projectId, affected, OPEN_NS, 0n, [true, false]),
    (link) => link.history,
  );
  for (const link of affected) predecessors.set(link.traceId, predecessorOf(link, around.get(link.history) ?? []));
  return predecessors;
}

/** The links that share a history with one of these, from `before` its time until `after`. */
async function linksAround(tx: Db, projectId: number, links: Link[], before: bigint, after: bigint, sides: boolean[]) {
  if (links.length === 0) return [];
  const times = groupBy(
    links.toSorted((a, b) => compare(a.atNs, b.atNs)),
    (link) => link.history,
  );
  const ranges = rowsOf([...times], {
    history: ["text", ([history]) => history],
    first: ["bigint", ([, own]) => (own[0] as Link).atNs - before],
    last: ["bigint", ([, own]) => (own.at(-1) as Link).atNs + after],
  });
  return tx.$queryRaw<Link[]>`
    SELECT ${LINK} FROM (${ranges}) r JOIN trace_links l ON l.history = r.history AND l.at_ns BETWEEN r.first AND r.last
    WHERE l.project_id = ${projectId} AND l.continues IN (${Prisma.join(sides)})`;
}
