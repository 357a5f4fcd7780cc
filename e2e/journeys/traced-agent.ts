import { type Attributes, type HrTime, ROOT_CONTEXT, type Span, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { resources, tracing } from "@opentelemetry/sdk-node";
import { type Server, settled } from "../support/server";

export type SpanOptions = { parent?: Span; start: number; ms: number; attributes?: Attributes; error?: string };
export type Recorder = (name: string, options: SpanOptions) => Span;

const hrTime = (ms: number): HrTime => [Math.floor(ms / 1000), Math.round((ms % 1000) * 1e6)];

/** Sends the spans that `record` makes through the real SDK and exporter, and waits until they can be read. */
export async function sendSpans(server: Server, project: string, record: (span: Recorder) => void): Promise<void> {
  const exporter = new OTLPTraceExporter({ url: `${server.url}/v1/traces`, timeoutMillis: 60_000 });
  const provider = new tracing.BasicTracerProvider({
    resource: resources.resourceFromAttributes({ "service.name": project }),
    spanLimits: { attributeCountLimit: 10_000 },
    spanProcessors: [new tracing.BatchSpanProcessor(exporter, { maxQueueSize: 10_000, maxExportBatchSize: 2000 })],
  });
  const tracer = provider.getTracer("journeys");
  record((name, { parent, start, ms, attributes, error }) => {
    const context = parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT;
    const span = tracer.startSpan(name, { startTime: hrTime(start), attributes }, context);
    if (error) {
      span.recordException(new Error(error), hrTime(start + ms));
      span.setStatus({ code: SpanStatusCode.ERROR, message: error });
    }
    span.end(hrTime(start + ms));
    return span;
  });
  await provider.shutdown();
  await settled(server.url);
}

/** Arguments and results are JSON text, so that a test controls every digit. */
export type ToolUse = { name: string; args: string; result?: string; error?: string };
export type Exchange = { user: string; tools?: ToolUse[]; reply: string };
export type Chat = { session?: string; start?: number; model?: string; exchanges: Exchange[]; skip?: number };

type Entry = Record<string, string>;

function flatten(prefix: string, entries: Entry[]): Attributes {
  const pairs = entries.flatMap((entry, n) =>
    Object.entries(entry).map(([key, value]) => [`${prefix}.${n}.message.${key}`, value]),
  );
  return Object.fromEntries(pairs);
}

export const START = Date.UTC(2026, 0, 15, 9);

/** Records a scripted chat as OpenInference would: a trace a turn, a minute apart. `skip` leaves out turns already sent. */
export function recordChat(
  record: Recorder,
  { session, start = START, model = "gpt-4o-mini", exchanges, skip = 0 }: Chat,
): void {
  const history: Entry[] = [{ role: "system", content: "You are a scripted support agent." }];
  const kind = (name: string): Attributes => ({ "openinference.span.kind": name, "session.id": session });
  for (const [turn, { user, tools = [], reply }] of exchanges.entries()) {
    const span = (name: string, options: SpanOptions): Span | undefined =>
      turn < skip ? undefined : record(name, options);
    let now = start + turn * 60_000;
    const parent = span("Support agent", { start: now, ms: 500 * tools.length + 400, attributes: kind("AGENT") });
    const ask = (output: Entry): void => {
      const usage = { "llm.model_name": model, "llm.token_count.prompt": 100, "llm.token_count.completion": 20 };
      const messages = { ...flatten("llm.input_messages", history), ...flatten("llm.output_messages", [output]) };
      span("ChatCompletion", { parent, start: now, ms: 400, attributes: { ...kind("LLM"), ...usage, ...messages } });
      history.push(output);
      now += 400;
    };
    history.push({ role: "user", content: user });
    for (const [n, { name, args, result, error }] of tools.entries()) {
      const id = `call_${turn}_${n}`;
      const call = "tool_calls.0.tool_call";
      ask({
        role: "assistant",
        [`${call}.id`]: id,
        [`${call}.function.name`]: name,
        [`${call}.function.arguments`]: args,
      });
      const attributes = { ...kind("TOOL"), "tool.name": name, "input.value": args, "output.value": result };
      span(name, { parent, start: now, ms: 100, attributes, error });
      history.push({ role: "tool", tool_call_id: id, content: result ?? `Error: ${error}` });
      now += 100;
    }
    ask({ role: "assistant", content: reply });
  }
}

export function sendChats(server: Server, project: string, chats: Chat[]): Promise<void> {
  return sendSpans(server, project, (record) => {
    for (const chat of chats) recordChat(record, chat);
  });
}

export const LOOKUP: ToolUse = {
  name: "lookup_order",
  args: '{"order_id":"KC-4471"}',
  result: '{"status":"delivered","total":64.50}',
};
export const REFUND: ToolUse = { name: "refund", args: '{"order_id":"KC-4471"}', result: '{"refund_id":"RF-2093"}' };
export const RECEIPT: ToolUse = {
  name: "send_receipt",
  args: '{"refund_id":"RF-2093"}',
  error: "The mail server timed out",
};

export const REFUND_CHAT: Chat = {
  session: "refund",
  exchanges: [
    { user: "My teapot arrived cracked.", reply: "Sorry to hear that. What is the order number?" },
    { user: "It is KC-4471.", tools: [LOOKUP, REFUND, RECEIPT], reply: "I have refunded **€64.50**." },
  ],
};
