import { PROVIDERS } from "./providers";
import type { SdkModel, SdkOptions } from "./providers/provider";
import type { Endpoint } from "./schema";

export type SdkResult = Awaited<ReturnType<SdkModel["doGenerate"]>>;

// Making a model builds its schemas, which costs more than calling it. So calls share one, and its `fetch` finds the
// caller's own by the signal that the AI SDK passes through.
const models = new WeakMap<Endpoint, Map<string, SdkModel>>();
const fetches = new WeakMap<AbortSignal, typeof fetch>();

const callersFetch: typeof fetch = (url, init) => (fetches.get(init?.signal as AbortSignal) as typeof fetch)(url, init);

function modelOn(endpoint: Endpoint, id: string): SdkModel {
  const { connection, apiKey = "" } = endpoint;
  const known = models.get(endpoint) ?? new Map<string, SdkModel>();
  const access = { baseURL: connection.base_url, apiKey, fetch: callersFetch };
  const model = known.get(id) ?? PROVIDERS[connection.provider].model(access, id);
  models.set(endpoint, known.set(id, model));
  return model;
}

/** `doGenerate` lies below `generateText`, which would check and repair the tool calls that are under test here. */
export async function generate(
  endpoint: Endpoint,
  id: string,
  options: SdkOptions,
  own: typeof fetch,
): Promise<SdkResult> {
  const { signal } = new AbortController();
  fetches.set(signal, own);
  return modelOn(endpoint, id).doGenerate({ ...options, abortSignal: signal });
}
