import type { Db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";

/** The id that each of these conversations has now. One that the project does not have is left out. */
export async function currentIds(tx: Db, project: Project, ids: string[]): Promise<Map<string, string>> {
  if (ids.length === 0) return new Map();
  // The later row wins, so an id that is in use again counts before its alias.
  const rows = await tx.$queryRaw<{ given: string; id: string }[]>`
    SELECT a.id AS given, c.id, 0 AS rank FROM conversation_aliases a JOIN conversations c ON c.id = a.conversation_id
    WHERE a.id = ANY(${ids}::text[]) AND c.project_id = ${project.id}
    UNION ALL
    SELECT id, id, 1 FROM conversations WHERE id = ANY(${ids}::text[]) AND project_id = ${project.id}
    ORDER BY rank`;
  return new Map(rows.map(({ given, id }) => [given, id]));
}
