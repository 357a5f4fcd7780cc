import type { Usage } from "@/lib/conversations/schema";
import type { JsonObject } from "@/lib/json/exact";
import { countOf, objectOf } from "@/lib/json/fields";
import { plus, readUsage, usageOf } from "@/lib/messages/usage";
import type { Span } from "@/lib/otlp/span";
import type { Dialect, Reading, WrapperReading } from "./dialect";
import { readExchange } from "./exchange";
import { promptMeta } from "./labels";
import { unwrapToolOutput } from "./langchain";

const OWN = "langfuse.observation.";

const WRAPPERS = new Map<string, WrapperReading["kind"]>([
  ["agent", "agent"],
  ["guardrail", "check"],
  ["evaluator", "check"],
  ["retriever", "retrieval"],
  ["embedding", "retrieval"],
  ["event", "other"],
]);

export const langfuse: Dialect = {
  read(span) {
    const { attributes } = span;
    const type = attributes.text(`${OWN}type`);
    if (type === undefined) return undefined;
    // A failure is a level of Langfuse's own, and the span's status stays unset.
    const failed = attributes.text(`${OWN}level`) === "ERROR";
    const error = failed ? (attributes.label(`${OWN}status_message`) ?? "The observation's level is ERROR") : undefined;
    return { ...readObservation(type, span), error };
  },

  labels: ({ attributes }) => ({
    sessionId: attributes.label("langfuse.session.id"),
    userId: attributes.label("langfuse.user.id"),
    meta: {
      ...objectOf(attributes.json("langfuse.trace.metadata")),
      ...attributes.under("langfuse.trace.metadata."),
      tags: attributes.json("langfuse.trace.tags") ?? null,
      "service.version": attributes.get("langfuse.release") ?? null,
      "deployment.environment": attributes.get("langfuse.environment") ?? null,
      ...promptMeta(attributes.label(`${OWN}prompt.name`), attributes.label(`${OWN}prompt.version`)),
    },
  }),
};

function readObservation(type: string, { attributes, name }: Span): Reading {
  const input = attributes.text(`${OWN}input`);
  const output = attributes.text(`${OWN}output`);
  if (type === "tool") return { kind: "tool", name, input, ...unwrapToolOutput(output) };
  if (type !== "generation") return { kind: WRAPPERS.get(type) ?? "chain", name, input, output };
  const exchange = readExchange(input, output);
  return {
    ...exchange,
    model: attributes.label(`${OWN}model.name`) ?? exchange.model,
    usage: readDetails(objectOf(attributes.json(`${OWN}usage_details`))) ?? exchange.usage,
  };
}

/** Langfuse counts each token under one key, so `input` leaves out the cache and `output` leaves out reasoning. */
function readDetails(details: JsonObject): Usage | undefined {
  if (details.input === undefined && details.output === undefined) return readUsage(details);
  const matching = (pattern: RegExp): number[] =>
    Object.entries(details).flatMap(([key, count]) => (pattern.test(key) ? (countOf(count) ?? []) : []));
  return usageOf({
    input_tokens: plus(countOf(details.input), ...matching(/^input_|_input_tokens$/)),
    output_tokens: plus(countOf(details.output), ...matching(/^output_/)),
    cached_tokens: matching(/cached|cache_read/)[0],
    cache_write_tokens: matching(/cache_(creation|write)/)[0],
    reasoning_tokens: matching(/reasoning/)[0],
  });
}
