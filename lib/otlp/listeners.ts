import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer, type Server } from "node:net";
import { ServerCredentials } from "@grpc/grpc-js";
import { causeOf, warn } from "@/lib/config/log";
import { type OtlpPort, settings } from "@/lib/config/settings";
import { createGrpcServer } from "./grpc";
import { answerExport } from "./http";
import { listeningPorts } from "./ports";

type Listener = { server: Server; finish(): void; abort(): void };

const DRAIN_MS = 10_000;

/** Serves OTLP on its standard ports, so that an exporter needs no settings. */
export async function startOtlpListeners(): Promise<{ stop(): Promise<void> }> {
  const { otlpHttpPort, otlpGrpcPort } = settings();
  const open = [
    ...(await listen("http", otlpHttpPort, httpListener)),
    ...(await listen("grpc", otlpGrpcPort, grpcListener)),
  ];
  return {
    async stop() {
      await Promise.all(open.map(close));
    },
  };
}

function httpListener(): Listener {
  const server = createHttpServer({ requestTimeout: 60_000, keepAliveTimeout: 65_000 }, async (request, response) => {
    const { status, headers, body } = await answerExport({
      method: request.method ?? "",
      path: request.url?.replace(/\?.*/, "") ?? "",
      header: (name) => request.headers[name]?.toString(),
      chunks: request[Symbol.asyncIterator](),
    });
    response.writeHead(status, server.listening ? headers : { ...headers, connection: "close" }).end(body);
  });
  return { server, finish: () => server.closeIdleConnections(), abort: () => server.closeAllConnections() };
}

/** We own the socket, so a port that is taken is an ordinary error and grpc-js logs nothing of its own. */
function grpcListener(): Listener {
  const injector = createGrpcServer().createConnectionInjector(ServerCredentials.createInsecure());
  const server = createServer({ noDelay: true }, (socket) => injector.injectConnection(socket));
  return { server, finish: () => injector.drain(DRAIN_MS), abort: () => injector.destroy() };
}

async function listen(protocol: "http" | "grpc", wanted: OtlpPort | null, make: () => Listener): Promise<Listener[]> {
  if (!wanted) return [];
  const { host, port } = settings();
  const variable = `TOOLMARK_OTLP_${protocol.toUpperCase()}_PORT`;
  const listener = make();
  try {
    await once(listener.server.listen(wanted.port, host), "listening");
  } catch (error) {
    const taken = (error as NodeJS.ErrnoException).code === "EADDRINUSE";
    const problem = `OTLP port ${wanted.port} ${taken ? "is taken" : `cannot be opened (${causeOf(error)})`}`;
    if (!wanted.isDefault) throw new Error(`${problem}; set ${variable} to another port, or to off`);
    warn(`${problem}. Send OTLP/HTTP to port ${port}, or set ${variable} to another port`);
    return [];
  }
  listeningPorts()[protocol] = wanted.port;
  return [listener];
}

async function close({ server, finish, abort }: Listener): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  finish();
  const deadline = setTimeout(abort, DRAIN_MS);
  await closed;
  clearTimeout(deadline);
}
