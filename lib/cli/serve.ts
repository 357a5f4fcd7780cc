import type { Command } from "./command";
import { prepareLaunch } from "./launch";

/** Next.js says "Ready" as soon as it has its port, before the database is open. Toolmark's banner says it later. */
function skipNextBanner(): void {
  const { log } = console;
  console.log = (...words: unknown[]) => {
    // The last line that it prints while starting.
    if (words.join(" ").includes("next.config took")) console.log = log;
  };
}

export const serve: Command = {
  name: "serve",
  summary: "Serve the screens, the API and the OTLP endpoints",
  options: `Options:
  -p, --port N   The port of the screens, the API and OTLP/HTTP (PORT, default 3000)
  --host HOST    The address to listen on (TOOLMARK_HOST, default 127.0.0.1)

Environment:
  DATABASE_URL             Postgres 15 or later (default: the embedded database)
  TOOLMARK_DATA_DIR        Where the embedded database is kept (default ~/.toolmark)
  TOOLMARK_OTLP_HTTP_PORT  A port, or off (default 4318)
  TOOLMARK_OTLP_GRPC_PORT  A port, or off (default 4317)

The other settings are in docs/running.md.`,
  async run(args) {
    await prepareLaunch(args);
    skipNextBanner();
    // This file is bundled into dist/cli.mjs, beside Next.js's standalone server.
    await import(new URL("server.js", import.meta.url).href);
  },
};
