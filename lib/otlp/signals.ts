import type { JsonObject } from "@/lib/json/exact";
import { type Export, ingestTraces } from "./ingest";
import type { MessageName } from "./messages";

/** One kind of telemetry, served alike over HTTP and gRPC. */
export type Signal = {
  httpPaths: string[];
  grpcPath: string;
  response: MessageName;
  /** Resolves to the export response in its JSON form. */
  receive(request: Export): Promise<JsonObject>;
};

export const SIGNALS: Signal[] = [
  {
    httpPaths: ["/v1/traces"],
    grpcPath: "/opentelemetry.proto.collector.trace.v1.TraceService/Export",
    response: "TracesResponse",
    async receive(request): Promise<JsonObject> {
      const { rejected, message = "" } = await ingestTraces(request);
      return rejected ? { partialSuccess: { rejectedSpans: String(rejected), errorMessage: message } } : {};
    },
  },
];
