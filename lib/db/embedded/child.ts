import { mkdirSync } from "node:fs";
import { causeOf } from "@/lib/config/log";
import { serveWireProtocol } from "./front";
import { lockWorkingDirectory } from "./lock";
import { openPglite } from "./pglite";
import type { ChildReport } from "./start";

// Ctrl-C reaches the whole process group, and the server still needs its database while it drains.
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});

// The channel closes when the server stops this process, and also when the server is killed.
const dismissed = new Promise<void>((resolve) => {
  if (process.connected) process.once("disconnect", resolve);
  else resolve();
});

function report(message: ChildReport): void {
  process.send?.(message, undefined, undefined, () => {});
}

async function open(dataDir: string): Promise<() => Promise<void>> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  process.chdir(dataDir);
  const unlock = await lockWorkingDirectory();
  const pglite = await openPglite(dataDir);
  const front = await serveWireProtocol(pglite);
  report({ url: front.url });
  return async () => {
    await front.stop();
    await pglite.close();
    await unlock();
  };
}

const dataDir = process.argv[2] as string;
const close = await open(dataDir).catch((error: unknown) => {
  report({ error: `cannot open the data directory ${dataDir}: ${causeOf(error)}` });
});
await dismissed;
await close?.();
process.exit(0);
