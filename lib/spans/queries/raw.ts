import { db } from "@/lib/db/client";
import { type Envelope, sealRequest } from "@/lib/otlp/envelope";
import type { Project } from "@/lib/projects/schema";
import { storedSpans } from "../stored";
import { compare } from "../time";

/** The trace as an OTLP export request, with each span's bytes as they were sent. */
export async function readRawTrace(project: Project, traceId: string): Promise<Buffer | undefined> {
  const spans: { id: string; envelope: Envelope }[] = [];
  for await (const span of storedSpans(db(), project.id, [traceId])) spans.push(span);
  // By id, so that the reply is the same however the spans were batched and whether or not they are packed.
  const envelopes = spans.sort((a, b) => compare(a.id, b.id)).map((span) => span.envelope);
  return envelopes.length > 0 ? sealRequest(envelopes) : undefined;
}
