import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createScratch } from "@/lib/testing/scratch";
import { type Environment, freePorts, launch } from "./launch";

export type ServerOptions = {
  env?: Environment;
  /** With `databaseUrl`, starts on the data of an earlier server. */
  dataDir?: string;
  /** Null is the embedded database, even when TEST_DATABASE_URL is set. */
  databaseUrl?: string | null;
  /** Instead of the checkout's `toolmark serve`. */
  command?: string[];
  cwd?: string;
};

export type Server = {
  url: string;
  /** Base URLs, as OTEL_EXPORTER_OTLP_ENDPOINT takes them. */
  otlpHttpUrl: string;
  otlpGrpcUrl: string;
  dataDir: string;
  databaseUrl: string | null;
  pid: number;
  output(): string;
  /** The exit code, once the server and its embedded database have both ended. */
  exited: Promise<number | null>;
  /** Sends SIGTERM. The data stays until the whole test run ends. */
  stop(): Promise<number | null>;
  /** Sends SIGKILL to the server and its embedded database. */
  kill(): Promise<void>;
};

export const TOOLMARK: string[] = [process.execPath, path.resolve("dist/cli.mjs")];

/** Runs the built server on free ports. Unless told otherwise its database is new: see `createScratch`. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const given = options.databaseUrl;
  const storage = options.dataDir
    ? { dataDir: options.dataDir, databaseUrl: null }
    : await createScratch(given === undefined ? undefined : null);
  const { dataDir } = storage;
  const databaseUrl = given ?? storage.databaseUrl;
  const [port, httpPort, grpcPort] = (await freePorts(3)).map(String);
  const env = {
    PORT: port,
    TOOLMARK_OTLP_HTTP_PORT: httpPort,
    TOOLMARK_OTLP_GRPC_PORT: grpcPort,
    TOOLMARK_DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl ?? undefined,
    ...options.env,
  };
  const { pid, output, ready, exited, signal } = launch(options.command ?? [...TOOLMARK, "serve"], env, options.cwd);
  await ready();
  return {
    url: `http://127.0.0.1:${env.PORT}`,
    otlpHttpUrl: `http://127.0.0.1:${env.TOOLMARK_OTLP_HTTP_PORT}`,
    otlpGrpcUrl: `http://127.0.0.1:${env.TOOLMARK_OTLP_GRPC_PORT}`,
    dataDir,
    databaseUrl,
    pid,
    output,
    exited,
    stop() {
      signal("SIGTERM");
      return exited;
    },
    async kill() {
      signal("SIGKILL", "group");
      await exited;
    },
  };
}

/** Waits until every acknowledged span has been processed. */
export async function settled(url: string, timeoutMs = 90_000): Promise<void> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const response = await fetch(`${url}/api/v1/status`);
    const body = await response.text();
    if (response.ok && JSON.parse(body).data.pending === 0) return;
    if (Date.now() > deadline) throw new Error(`The server has not settled: ${response.status} ${body.slice(0, 300)}`);
    await sleep(50);
  }
}
