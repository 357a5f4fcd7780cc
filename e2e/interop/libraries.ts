import { V2_PACKAGES } from "./environment";
import type { Settings } from "./run";
import { delegation, handoff, SUPPORT, THANKS, type Turn } from "./script";

export type Library = {
  name: string;
  /** A file of `python/`. */
  program: string;
  settings?: Settings;
  turns?: Turn[];
  model?: string;
  agents?: string[];
  /** What the library does not send, so that no reader could show it. */
  lacks?: ("session" | "user" | "error text" | "error flag" | "tool definitions")[];
  /** What it prints even when all is well. */
  warning?: RegExp;
  grpc?: boolean;
};

export const CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT";

export const OPENINFERENCE: Library = { name: "OpenInference for OpenAI", program: "trace_openinference.py" };

export const PYDANTIC_AI: Library = {
  name: "Pydantic AI",
  program: "trace_pydantic_ai.py",
  turns: [...SUPPORT, delegation("question"), THANKS],
  agents: ["support", "billing"],
};

export const OPENAI_AGENTS: Library = {
  name: "OpenAI Agents",
  program: "trace_openai_agents.py",
  turns: [
    ...SUPPORT,
    delegation("input"),
    handoff({ name: "transfer_to_billing", input: {}, result: { assistant: "billing" } }),
    THANKS,
  ],
  agents: ["support", "billing"],
  lacks: ["error text"],
};

export const LANGGRAPH: Library = {
  name: "LangGraph",
  program: "trace_langgraph.py",
  turns: [...SUPPORT, delegation("question"), THANKS],
  agents: ["support", "billing"],
};

export const MLFLOW: Library = { name: "MLflow", program: "trace_mlflow.py", agents: ["support"] };

export const OPENLLMETRY: Library = { name: "OpenLLMetry", program: "trace_openllmetry.py", agents: ["support"] };

export const OTEL: Library = {
  name: "OpenTelemetry, content on spans",
  program: "trace_otel_openai.py",
  settings: { INSTRUMENTATION: "opentelemetry.instrumentation.genai.openai", [CAPTURE]: "span_only" },
  lacks: ["session", "user"],
};

export const OTEL_V2: Library = {
  ...OTEL,
  name: "OpenTelemetry, a log record for each message",
  settings: { INSTRUMENTATION: "opentelemetry.instrumentation.openai_v2", PYTHONPATH: V2_PACKAGES, [CAPTURE]: "true" },
  lacks: ["session", "user", "tool definitions"],
};

const TRANSFER = handoff({ name: "transfer_to_agent", input: { agent_name: "accounts" } });

export const GOOGLE_ADK: Library = {
  name: "Google ADK",
  program: "trace_google_adk.py",
  settings: { [CAPTURE]: "span_only" },
  turns: [...SUPPORT, delegation("request"), TRANSFER, THANKS],
  model: "gemini-2.5-flash",
  agents: ["support", "accounts", "billing"],
  lacks: ["user"],
  warning: /has no context_cache_config/,
};

export const ANTHROPIC: Library = {
  name: "Anthropic",
  program: "trace_anthropic.py",
  settings: { ANTHROPIC_OPEN_TELEMETRY_TRACES_CONTENT_MODE: "content" },
  model: "claude-haiku-4-5",
  lacks: ["error flag", "tool definitions"],
};

export const LIBRARIES: Library[] = [
  OPENINFERENCE,
  PYDANTIC_AI,
  OPENAI_AGENTS,
  LANGGRAPH,
  { ...LANGGRAPH, name: "LangGraph with its client traced too", settings: { WITH_OPENAI: "1" } },
  MLFLOW,
  OPENLLMETRY,
  { name: "Langfuse", program: "trace_langfuse.py", agents: ["support"] },
  OTEL,
  {
    ...OTEL,
    name: "OpenTelemetry, content in logs, over gRPC",
    settings: { ...OTEL.settings, [CAPTURE]: "event_only" },
    grpc: true,
  },
  OTEL_V2,
  GOOGLE_ADK,
  {
    ...GOOGLE_ADK,
    name: "Google ADK, ending on a handover",
    turns: [...SUPPORT, TRANSFER],
    agents: ["support", "accounts"],
  },
  ANTHROPIC,
  { ...ANTHROPIC, name: "Anthropic with OpenInference", settings: { WITH_OPENINFERENCE: "1" }, lacks: [] },
];
