import type { Tool, Usage } from "@/lib/conversations/schema";
import type { JsonObject } from "@/lib/json/exact";
import type { Reply, Turn } from "@/lib/messages/turn";
import type { Span } from "@/lib/otlp/span";

export type ModelReading = {
  kind: "model";
  model?: string;
  provider?: string;
  usage?: Usage;
  history: Turn[];
  reply?: Reply;
  tools: Tool[];
};

export type ToolReading = {
  kind: "tool";
  name: string;
  description?: string;
  parameters?: string;
  callId?: string;
  input?: string;
  output?: string;
};

/** A span around model calls. Its own content and usage count only where they have none. */
export type WrapperReading = {
  kind: "agent" | "chain" | "check" | "retrieval" | "other";
  name?: string;
  description?: string;
  input?: string;
  output?: string;
  model?: string;
  usage?: Usage;
  tools?: Tool[];
  /** The output of the model span directly inside it, where a library records it here. */
  replyOfChild?: Reply;
};

export type Reading = (ModelReading | ToolReading | WrapperReading) & {
  /** A failure that the span's status does not show. */
  error?: string;
  /** What to set so that this library records content, should it have recorded none. */
  captureHint?: string;
};

export type Labels = { sessionId?: string; userId?: string; agentName?: string; meta?: JsonObject };

/** How one family of libraries writes spans. */
export type Dialect = {
  /** Undefined when the span is not in this dialect. */
  read(span: Span): Reading | undefined;
  /** Asked of every span, since an app may label spans in one dialect that a library writes in another. */
  labels?(span: Span): Labels;
  /** Metadata keys that the library writes for itself, and that say nothing about the conversation. */
  internalMeta?: RegExp;
};
