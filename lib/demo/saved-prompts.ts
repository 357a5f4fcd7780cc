import { TOOL_DEFINITIONS } from "@/examples/support-agent/tools";
import type { Tool } from "@/lib/conversations/schema";
import { db } from "@/lib/db/client";
import type { Project } from "@/lib/projects/schema";
import { savePrompt } from "@/lib/prompts/store";
import { NEW_PROMPT, OLD_PROMPT, PROMPT_NAME } from "./prompts";

const VERSIONS = [
  { text: OLD_PROMPT.text, tags: ["baseline"], note: "The scripted demo's first prompt" },
  { text: NEW_PROMPT.text, tags: ["production"], note: "Rules for using tools, after a scripted review" },
];

/** The two versions that the demo's conversations name. Loading again adds only what is missing. */
export async function loadDemoPrompts(project: Project): Promise<void> {
  const saved = await db().prompt.count({ where: { projectId: project.id, name: PROMPT_NAME } });
  for (const { text, ...labels } of VERSIONS.slice(saved)) {
    await savePrompt(project, PROMPT_NAME, {
      messages: [
        { role: "system", content: text },
        { role: "user", content: "{{question}}" },
      ],
      tools: TOOL_DEFINITIONS as Tool[],
      ...labels,
    });
  }
}
