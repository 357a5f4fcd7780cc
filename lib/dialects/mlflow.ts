import { countOf, objectOf, textOf } from "@/lib/json/fields";
import { readTools } from "@/lib/messages/tools";
import { completeUsage, usageOf } from "@/lib/messages/usage";
import type { Attributes } from "@/lib/otlp/attributes";
import type { Dialect, ModelReading, WrapperReading } from "./dialect";
import { readExchange } from "./exchange";
import { labelsFromMetadata, mergeLabels } from "./labels";
import { unwrapToolOutput } from "./langchain";

const WRAPPERS = new Map<string, WrapperReading["kind"]>([
  ["AGENT", "agent"],
  ["GUARDRAIL", "check"],
  ["EVALUATOR", "check"],
  ["RETRIEVER", "retrieval"],
  ["RERANKER", "retrieval"],
  ["EMBEDDING", "retrieval"],
]);

/** MLflow Tracing, which JSON-encodes every attribute, even a name. */
export const mlflow: Dialect = {
  read({ attributes, name }) {
    const type = decoded(attributes, "mlflow.spanType");
    if (type === undefined) return undefined;
    const input = attributes.text("mlflow.spanInputs");
    const output = attributes.text("mlflow.spanOutputs");
    if (type === "CHAT_MODEL" || type === "LLM") return withDetails(readExchange(input, output), attributes);
    if (type === "TOOL") return { kind: "tool", name, input, ...unwrapToolOutput(output) };
    return { kind: WRAPPERS.get(type) ?? "chain", name, input, output };
  },

  labels({ attributes }) {
    if (!attributes.has("mlflow.spanType")) return {};
    // A trace's metadata, where MLflow itself keeps the session, is not exported. Its tags are.
    return mergeLabels(
      { sessionId: decoded(attributes, "session.id"), userId: decoded(attributes, "user.id") },
      labelsFromMetadata(attributes.under("mlflow.traceTag.")),
    );
  },
};

function decoded(attributes: Attributes, ...keys: string[]): string | undefined {
  return textOf(attributes.json(...keys)) || undefined;
}

function withDetails(exchange: ModelReading, attributes: Attributes): ModelReading {
  const tokens = objectOf(attributes.json("mlflow.chat.tokenUsage"));
  const counted = usageOf({
    input_tokens: countOf(tokens.input_tokens),
    output_tokens: countOf(tokens.output_tokens),
    cached_tokens: countOf(tokens.cache_read_input_tokens),
    cache_write_tokens: countOf(tokens.cache_creation_input_tokens),
  });
  return {
    ...exchange,
    model: exchange.model ?? decoded(attributes, "mlflow.llm.model"),
    provider: decoded(attributes, "mlflow.llm.provider"),
    usage: completeUsage(exchange.usage, counted),
    tools: exchange.tools.length > 0 ? exchange.tools : readTools(attributes.json("mlflow.chat.tools")),
  };
}
