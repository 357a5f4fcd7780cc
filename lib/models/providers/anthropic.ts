import { createAnthropic } from "@ai-sdk/anthropic";
import { listOf, objectOf } from "@/lib/json/fields";
import { OPENAI_LISTING, type Provider } from "./provider";

export const anthropic: Provider = {
  model: (access, id) => createAnthropic(access).messages(id),
  listing: {
    path: "/models?limit=1000",
    headers: (apiKey) => ({ "x-api-key": apiKey, "anthropic-version": "2023-06-01" }),
    names: OPENAI_LISTING.names,
  },
  argumentsIn: ({ content }) =>
    listOf(content)
      .map(objectOf)
      .filter(({ type }) => type === "tool_use")
      .map(({ input }) => input ?? {}),
};
