import { ApiError } from "@/lib/api/errors";
import type { Usage } from "@/lib/conversations/schema";
import type { Project } from "@/lib/projects/schema";
import { findEndpoint } from "./connections";
import { costOn } from "./cost";
import type { Endpoint } from "./schema";

export type ModelFacts = { concurrency: number; cost(usage: Usage): number | null };

export function requireKey({ connection: { name, provider, key } }: Endpoint): void {
  if (key === "unreadable") {
    throw new ApiError(400, `The key of ${name} was stored under another secret. Enter it again under Models`);
  }
  if (key === "none" && provider !== "compatible")
    throw new ApiError(400, `${name} has no key. Enter one under Models`);
}

/** The connection of "connection/model", and the provider's name for the model. */
export async function resolveModel(project: Project, model: string): Promise<{ endpoint: Endpoint; id: string }> {
  const [name = "", ...rest] = model.split("/");
  const endpoint = await findEndpoint(project, name);
  if (!endpoint) throw new ApiError(400, `There is no connection named ${name}. Add one under Models`);
  requireKey(endpoint);
  return { endpoint, id: rest.join("/") };
}

export async function describeModel(project: Project, model: string): Promise<ModelFacts> {
  const { endpoint, id } = await resolveModel(project, model);
  return { concurrency: endpoint.connection.concurrency, cost: (usage) => costOn(endpoint.connection, id, usage) };
}
