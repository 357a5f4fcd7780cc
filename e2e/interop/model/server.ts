import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { type Reply, usageAt } from "../script";
import { anthropic } from "./anthropic";
import { chat } from "./chat";
import { gemini } from "./gemini";
import { responses } from "./responses";

const PROTOCOLS = [chat, responses, gemini, anthropic];

function serverSent(event: object | string): string {
  if (typeof event === "string") return `data: ${event}\n\n`;
  return `${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

/** Serves the replies of each conversation in turn, on a free loopback port, whatever it is asked. */
export async function startScriptedModel(conversations: Reply[][]) {
  const left = conversations.flatMap((replies) => replies.map((reply, index) => ({ ...reply, usage: usageAt(index) })));
  let serial = 0;
  const server = createServer(async (incoming, response) => {
    const url = incoming.url ?? "";
    const request = (await json(incoming).catch(() => ({}))) as Record<string, unknown>;
    const protocol = PROTOCOLS.find(({ path }) => path.test(url));
    const reply = protocol && left.shift();
    if (!reply) {
      response.writeHead(400, { "content-type": "application/json" });
      return response.end(JSON.stringify({ error: { message: `The script has no reply for ${url}` } }));
    }
    const model = String(request.model ?? /models\/(.+):/.exec(url)?.[1]);
    const answer = { ...reply, serial: ++serial, model, request };
    const streams = request.stream === true || url.endsWith("alt=sse");
    response.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" });
    if (!streams) return response.end(JSON.stringify(protocol.whole(answer)));
    for (const event of protocol.streamed(answer)) response.write(serverSent(event));
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    unused: () => left.length,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
