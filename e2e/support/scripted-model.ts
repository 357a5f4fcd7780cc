import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { parseJson, stringifyJson } from "@/lib/json/exact";
import { listingOf, type ModelReply, protocolAt } from "./model-protocols";

/** A request's body, as the OpenAI protocol has it. */
export type ModelRequest = {
  model: string;
  messages: { role: string; content: string; tool_calls?: unknown[]; tool_call_id?: string }[];
  tools?: { function: { name: string; description?: string; parameters?: unknown } }[];
  [setting: string]: unknown;
};

export type ModelFault = {
  status?: number;
  headers?: Record<string, string>;
  raw?: string;
  hang?: boolean;
  drop?: boolean;
};

export type ScriptedModel = {
  /** A connection's `base_url`, for any of the four providers. */
  url: string;
  requests: ModelRequest[];
  /** Of every request, also those for the list of models. */
  headers: IncomingHttpHeaders[];
  close(): Promise<void>;
};

function reply(response: ServerResponse, status: number, body: string, headers: Record<string, string> = {}): void {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(body);
}

/** A model on a free loopback port that says what `answer` says. With `hang` and `raw`, it stops partway through. */
export async function startModel(
  answer: (request: ModelRequest) => (ModelReply & ModelFault) | Promise<ModelReply & ModelFault>,
  models: string[] = ["large", "small"],
): Promise<ScriptedModel> {
  const requests: ModelRequest[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const server = createServer(async (incoming, response) => {
    headers.push(incoming.headers);
    const [path = ""] = (incoming.url ?? "").split("?");
    if (path === "/v1/models") return reply(response, 200, stringifyJson(listingOf(models)));
    const write = protocolAt(path);
    if (!write) return reply(response, 404, "Not found");
    try {
      const request = parseJson(await text(incoming)) as unknown as ModelRequest;
      const serial = requests.push(request);
      const { status, raw, hang, drop, headers: extra, ...said } = await answer(request);
      if (drop) return incoming.socket.destroy();
      if (hang) return raw && response.write(raw);
      if (raw !== undefined) return reply(response, status ?? 200, raw, extra);
      if (status) return reply(response, status, stringifyJson({ error: { message: "A scripted fault" } }), extra);
      const whole = { text: "", calls: [], usage: { input: 100, output: 20 }, ...said, serial, model: request.model };
      return reply(response, 200, stringifyJson(write(whole)));
    } catch (error) {
      return reply(response, 400, stringifyJson({ error: { message: `The script threw: ${error}` } }));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    headers,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
