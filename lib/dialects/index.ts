import type { Span } from "@/lib/otlp/span";
import type { Dialect, Labels, Reading } from "./dialect";
import { genAi } from "./genai";
import { mergeLabels } from "./labels";
import { openInference } from "./openinference";
import { vercel } from "./vercel";

/** The first that knows a span reads it. GenAI is last because most others write some of its attributes too. */
const DIALECTS: Dialect[] = [vercel, openInference, genAi];

export function readDialect(span: Span): Reading {
  for (const dialect of DIALECTS) {
    const reading = dialect.read(span);
    if (reading) return reading;
  }
  return { kind: "other" };
}

export function readLabels(span: Span): Labels {
  const { resource } = span;
  const meta = {
    "service.version": resource.get("service.version") ?? null,
    "deployment.environment": resource.get("deployment.environment.name", "deployment.environment") ?? null,
  };
  return mergeLabels(...DIALECTS.map((dialect) => dialect.labels(span)), { meta });
}
