import type { Service } from "./services";

const EXPORTER_VARIABLES = [
  "OTEL_TRACES_EXPORTER",
  "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
  "OTEL_EXPORTER_OTLP_ENDPOINT",
];

function exporterConfigured(): boolean {
  const { env } = process;
  if (env.OTEL_TRACES_EXPORTER?.trim() === "none" || env.OTEL_SDK_DISABLED?.trim().toLowerCase() === "true")
    return false;
  return EXPORTER_VARIABLES.some((name) => env[name]?.trim());
}

/** Exports the spans that Next.js makes for Toolmark's own requests. The SDK is not even loaded unless asked for. */
export async function startSelfTracing(): Promise<Service> {
  if (!exporterConfigured()) return { async stop() {} };
  const { startSdk } = await import("./tracing-sdk");
  return startSdk();
}
