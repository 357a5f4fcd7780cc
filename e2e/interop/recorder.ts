import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { jsonFromProtobuf } from "@/lib/otlp/to-json";

/** An OTLP/HTTP receiver that only keeps the spans it is sent, as uncompressed protobuf. */
export async function startRecorder() {
  const received: Buffer[] = [];
  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    if (request.url === "/v1/traces") received.push(body);
    response.writeHead(200, { "content-type": "application/x-protobuf" }).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** Protobuf requests that are joined end to end read as one. */
    finish() {
      server.close();
      return jsonFromProtobuf("TracesRequest", Buffer.concat(received));
    },
  };
}
