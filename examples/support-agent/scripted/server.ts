import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { type Endpoint, messageSchema } from "../model";
import { completionOf, countTokens, scriptedReply } from "./completion";

const requestSchema = z.object({ model: z.string(), messages: z.array(messageSchema), tools: z.unknown() });

/** Serves the scripted model as an OpenAI-compatible endpoint, on a free loopback port. */
export async function startScriptedModel(): Promise<Endpoint & { close(): void }> {
  const server = createServer(async (request, response) => {
    const body = requestSchema.safeParse(await json(request).catch(() => undefined));
    response.writeHead(body.success ? 200 : 400, { "content-type": "application/json", connection: "close" });
    if (!body.success) return response.end(JSON.stringify({ error: { message: z.prettifyError(body.error) } }));
    const reply = scriptedReply(body.data.messages);
    const usage = { prompt_tokens: countTokens(body.data), completion_tokens: countTokens(reply) };
    response.end(JSON.stringify(completionOf(body.data.model, reply, usage)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { baseUrl: `http://127.0.0.1:${port}/v1`, model: "scripted", close: () => server.close() };
}
