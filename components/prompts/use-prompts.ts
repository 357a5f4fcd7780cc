import { type Fetched, useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import type { Prompt, PromptListing } from "@/lib/prompts/schema";

/** The same under a project's address for screens and for the API. */
export function promptPath(name: string): string {
  return `/prompts/${encodeURIComponent(name)}`;
}

export function usePrompts(archived = false): Fetched<PromptListing[]> {
  return useList(`${useProject().api}/prompts${archived ? "?archived=true" : ""}`);
}

export function useVersions(name: string | undefined): Fetched<Prompt[]> {
  const { api } = useProject();
  return useList(name ? `${api}${promptPath(name)}/versions` : null);
}
