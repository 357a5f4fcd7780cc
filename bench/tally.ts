import { deepStrictEqual } from "node:assert";
import type { Summary } from "@/lib/conversations/schema";
import { getAll, PROJECT } from "./client";
import { encodeRequest, type Span } from "./traffic/protobuf";

const COUNTS = [
  "span_count",
  "trace_count",
  "message_count",
  "model_call_count",
  "tool_call_count",
  "error_count",
  "input_tokens",
  "output_tokens",
] as const;

type Counts = Record<(typeof COUNTS)[number], number>;

/** Counts traffic as it is encoded, to hold the server to it afterwards: a fast wrong answer is no result. */
export class Tally {
  spans = 0;
  bytes = 0;
  private readonly sessions = new Map<string, Counts>();

  encode(spans: Span[]): Buffer {
    for (const span of spans) this.count(span);
    const body = encodeRequest(spans);
    this.spans += spans.length;
    this.bytes += body.length;
    return body;
  }

  private count({ attributes, error }: Span): void {
    const [id, kind] = [`${attributes["session.id"]}`, attributes["openinference.span.kind"]];
    const zeros = (): Counts => Object.fromEntries(COUNTS.map((key) => [key, 0])) as Counts;
    // Each conversation has one system message, and each turn adds a user's and an assistant's.
    const counts = this.sessions.get(id) ?? { ...zeros(), message_count: 1 };
    this.sessions.set(id, counts);
    counts.span_count++;
    if (kind === "AGENT") counts.trace_count++;
    if (kind === "AGENT") counts.message_count += 2;
    if (kind === "LLM") counts.model_call_count++;
    if (kind === "TOOL") counts.tool_call_count++;
    if (error) counts.error_count++;
    counts.input_tokens += Number(attributes["llm.token_count.prompt"] ?? 0);
    counts.output_tokens += Number(attributes["llm.token_count.completion"] ?? 0);
  }

  /** Throws unless every session is one conversation with exactly the counts that were sent. */
  async verify(url: string): Promise<void> {
    const summaries = await getAll<Summary>(`${url}${PROJECT}/conversations`);
    deepStrictEqual({ conversations: summaries.length }, { conversations: this.sessions.size });
    for (const { session_id, ...summary } of summaries) {
      const counts = Object.fromEntries(COUNTS.map((key) => [key, summary[key]]));
      deepStrictEqual({ session_id, ...counts }, { session_id, ...this.sessions.get(`${session_id}`) });
    }
  }
}
