import { pacer } from "@/lib/jobs/pace";
import { projectNameFor } from "@/lib/projects/name";
import { prepareSpan } from "@/lib/spans/prepare";
import { type Arrival, storeSpans } from "@/lib/spans/store";
import { cut } from "@/lib/text/clean";
import { checkRequest } from "./check";
import { openRequest } from "./envelope";
import { protobufFromJsonText } from "./from-json";
import { idProblem, readSpan } from "./span";

export type Encoding = "protobuf" | "json";
export type Export = { body: Buffer; encoding: Encoding; project?: string | undefined };
export type Outcome = { rejected: number; message?: string };

/** Stores an export request. When this resolves the spans are committed; when it throws, none of them is. */
export async function ingestTraces({ body, encoding, project }: Export): Promise<Outcome> {
  const request = encoding === "json" ? protobufFromJsonText("TracesRequest", body) : body;
  checkRequest("TracesRequest", request);
  const arrivals: Arrival[] = [];
  const outcome: Outcome = { rejected: 0 };
  const pace = pacer();
  for (const envelope of openRequest(request)) {
    const span = readSpan(envelope);
    const problem = idProblem(span);
    if (problem) {
      outcome.rejected++;
      outcome.message ??= `Span ${JSON.stringify(cut(span.name, 80))} was rejected: ${problem}`;
    } else {
      arrivals.push({ project: projectNameFor(project, span.resource), envelope, ...prepareSpan(span) });
    }
    if (pace.due()) await pace.pause();
  }
  await storeSpans(arrivals);
  return outcome;
}
