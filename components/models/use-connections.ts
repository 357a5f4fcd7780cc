import { type Fetched, useList } from "@/components/api/use-list";
import { useProject } from "@/components/api/use-project";
import { ONCE } from "@/components/api/use-record";
import type { Connection } from "@/lib/models/schema";

export function useConnections(): Fetched<Connection[]> {
  return useList(`${useProject().api}/connections`);
}

/** Each fetch is a request to the provider. */
export function useModels(connection: string): Fetched<string[]> {
  return useList(`${useProject().api}/connections/${connection}/models`, ONCE);
}
