import type { JsonObject } from "@/lib/json/exact";
import { objectOf } from "@/lib/json/fields";
import { type ModelSettings, modelSettingsSchema } from "@/lib/models/chat";
import type { Span } from "@/lib/otlp/span";

const SPELLINGS: Record<keyof ModelSettings, string[]> = {
  temperature: ["temperature"],
  top_p: ["top_p", "topP"],
  max_tokens: ["max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens", "maxTokens"],
  seed: ["seed"],
  tool_choice: ["tool_choice", "toolChoice"],
};

/** The settings of a model call. One that is not among ours, or has a value that we cannot send, is left out. */
export function readSettings({ attributes }: Span): ModelSettings {
  const given: JsonObject = {
    ...objectOf(
      attributes.json("llm.invocation_parameters", "langfuse.observation.model.parameters", "mlflow.spanInputs"),
    ),
    ...attributes.under("ai.settings."),
    ...attributes.under("gen_ai.request."),
  };
  const read = Object.entries(SPELLINGS).map(([name, spellings]) => {
    const value = spellings.map((spelling) => given[spelling]).find((one) => one !== undefined && one !== null);
    return value === undefined ? {} : modelSettingsSchema.safeParse({ [name]: value }).data;
  });
  return Object.assign({}, ...read);
}
