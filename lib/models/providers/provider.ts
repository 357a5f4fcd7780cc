import type { LanguageModel } from "ai";
import type { Json, JsonObject } from "@/lib/json/exact";
import { listOf, objectOf, stringOf } from "@/lib/json/fields";

export type SdkModel = Extract<LanguageModel, { specificationVersion: "v3" }>;
export type SdkOptions = Parameters<SdkModel["doGenerate"]>[0];

/** The address and the key are always given, or the AI SDK would take them from the environment. */
export type Access = { baseURL: string; apiKey: string; fetch: typeof fetch };

export type Provider = {
  model(access: Access, id: string): SdkModel;
  /** The request that lists its models, and their names in the reply. */
  listing: { path: string; headers(apiKey: string): Record<string, string>; names(reply: JsonObject): string[] };
  /** Where calls have objects as arguments, these in order. The AI SDK would round their numbers. */
  argumentsIn?(reply: JsonObject): Json[];
};

export const OPENAI_LISTING: Provider["listing"] = {
  path: "/models",
  headers: (apiKey): Record<string, string> => (apiKey ? { authorization: `Bearer ${apiKey}` } : {}),
  names: ({ data }) => listOf(data).flatMap((model) => stringOf(objectOf(model).id) ?? []),
};
