import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { listOf, objectOf, stringOf } from "@/lib/json/fields";
import type { Provider } from "./provider";

export const google: Provider = {
  model: (access, id) => createGoogleGenerativeAI(access).chat(id),
  listing: {
    path: "/models?pageSize=1000",
    headers: (apiKey) => ({ "x-goog-api-key": apiKey }),
    names: ({ models }) =>
      listOf(models)
        .map(objectOf)
        .filter((model) => listOf(model.supportedGenerationMethods).includes("generateContent"))
        .flatMap(({ name }) => stringOf(name)?.replace(/^models\//, "") ?? []),
  },
  argumentsIn: ({ candidates }) =>
    listOf(objectOf(objectOf(listOf(candidates)[0]).content).parts)
      .map(objectOf)
      .filter(({ functionCall }) => functionCall)
      .map(({ functionCall }) => objectOf(functionCall).args ?? {}),
};
