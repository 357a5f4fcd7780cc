import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { unpackBody } from "../body";
import type { Conversation, Tool } from "../schema";

const RECENT = 1000;

/** The tools that agents were offered in the newest traced or imported conversations, each as it was last defined. */
export async function recentTools(project: Project): Promise<Tool[]> {
  const rows = await db().$queryRaw<{ body: Uint8Array }[]>`
    SELECT body FROM (
      SELECT DISTINCT ON (h.hash) h.body, c.started_at
      FROM (SELECT id, started_at FROM conversations WHERE project_id = ${project.id} AND source IN ('traces', 'import')
        ORDER BY started_at DESC LIMIT ${RECENT}) c JOIN conversation_headers h ON h.conversation_id = c.id
      ORDER BY h.hash, c.started_at DESC) headers
    ORDER BY started_at`;
  const agents = rows.flatMap(({ body }) => unpackBody<Pick<Conversation, "agents">>(body).agents);
  const tools = new Map(agents.flatMap((agent) => Object.values(agent.tools)).map((tool) => [tool.name, tool]));
  return [...tools.values()].sort((a, b) => a.name.localeCompare(b.name));
}
