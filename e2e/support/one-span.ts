import { randomBytes } from "node:crypto";

/** An OTLP/JSON request with one new span, and the path at which its trace can then be read. */
export function oneSpan(): { body: string; tracePath: string } {
  const traceId = randomBytes(16).toString("hex");
  const span = {
    traceId,
    spanId: randomBytes(8).toString("hex"),
    name: "work",
    startTimeUnixNano: "1790000000000000000",
    endTimeUnixNano: "1790000001000000000",
  };
  return {
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] }),
    tracePath: `/api/v1/projects/default/traces/${traceId}`,
  };
}

/** Returns the path of its trace. */
export async function sendOneSpan(url: string): Promise<string> {
  const { body, tracePath } = oneSpan();
  const response = await fetch(`${url}/v1/traces`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body,
  });
  if (!response.ok) throw new Error(`The span was refused: ${response.status} ${await response.text()}`);
  return tracePath;
}
