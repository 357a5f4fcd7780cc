import { createOpenAI } from "@ai-sdk/openai";
import { OPENAI_LISTING, type Provider } from "./provider";

/** Chat completions, which take a seed and which the gateways in OPENAI_BASE_URL all serve. */
export const openai: Provider = {
  model: (access, id) => createOpenAI(access).chat(id),
  listing: OPENAI_LISTING,
};
