import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { allSteps } from "@/lib/conversations/content";
import type { Conversation, Step } from "@/lib/conversations/schema";

const locate = (name: string): string => path.join(process.env.TOOLMARK_CORPUS ?? "", name);

export function corpusFile(name: string): Buffer {
  return readFileSync(locate(name));
}

export function corpusFolder(name: string): string[] {
  return readdirSync(locate(name));
}

/** The steps that call a tool, those of sub-agents included. */
export function callsIn({ messages }: Pick<Conversation, "messages">): Step[] {
  return messages.flatMap((message) => allSteps(message.steps)).filter((step) => step.tool_call);
}
