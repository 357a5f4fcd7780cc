import { ApiError } from "@/lib/api/errors";
import { causeOf } from "@/lib/config/log";
import { isJsonObject, tryParseJson } from "@/lib/json/exact";
import { distinct } from "@/lib/lists/group";
import type { Project } from "@/lib/projects/schema";
import { attempt } from "./attempt";
import { getEndpoint } from "./connections";
import { gateOf } from "./gate";
import { send } from "./http";
import { requireKey } from "./lookup";
import { PROVIDERS } from "./providers";
import type { Check, Endpoint } from "./schema";

const LISTING_SECONDS = 15;

/** The models that the provider says it has, by name. */
export async function listModels(endpoint: Endpoint, signal: AbortSignal): Promise<string[]> {
  requireKey(endpoint);
  const { connection, apiKey } = endpoint;
  const { path, headers, names } = PROVIDERS[connection.provider].listing;
  const timeout_seconds = Math.min(connection.timeout_seconds, LISTING_SECONDS);
  const sent = { url: connection.base_url + path, headers: headers(apiKey ?? "") };
  const text = await send({ apiKey, connection: { ...connection, timeout_seconds } }, sent, signal).catch((error) => {
    throw new ApiError(502, causeOf(error));
  });
  const reply = tryParseJson(text);
  if (!isJsonObject(reply) || !(reply.data ?? reply.models)) {
    throw new ApiError(502, "The reply is not a list of models. An address usually ends in /v1");
  }
  return distinct(names(reply)).sort();
}

/** Asks for the list of models, which is free, or sends one model a few words. It tries once, ahead of any queue. */
export async function checkConnection(
  project: Project,
  name: string,
  model: string | undefined,
  signal: AbortSignal,
): Promise<Check> {
  const endpoint = await getEndpoint(project, name);
  try {
    if (!model) {
      const { length } = await listModels(endpoint, signal);
      return { ok: true, message: `It lists ${length} ${length === 1 ? "model" : "models"}` };
    }
    requireKey(endpoint);
    // A reasoning model fails if it has no room to think.
    const settings = { max_tokens: 1024 };
    const messages = [{ role: "user" as const, content: "Say OK." }];
    const reply = await attempt(endpoint, model, { model, messages, tools: [], settings }, signal);
    gateOf(project, endpoint.connection).resume();
    return { ok: true, message: `${model} answered in ${reply.duration_ms} ms` };
  } catch (error) {
    return { ok: false, message: causeOf(error) };
  }
}
