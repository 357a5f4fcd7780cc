import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { OPENAI_LISTING, type Provider } from "./provider";

export const compatible: Provider = {
  model: (access, id) => createOpenAICompatible({ name: "compatible", ...access }).chatModel(id),
  listing: OPENAI_LISTING,
};
