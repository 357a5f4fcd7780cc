import type { Dialect } from "./dialect";
import { genAiModel } from "./genai";

/** The spans that Anthropic's SDK makes by itself. They follow GenAI, but have their own switch for content. */
export const anthropic: Dialect = {
  read(span) {
    if (!span.name.startsWith("anthropic.") || span.attributes.text("gen_ai.operation.name") !== "chat")
      return undefined;
    return { ...genAiModel(span), captureHint: "Set `ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE=content`" };
  },
};
