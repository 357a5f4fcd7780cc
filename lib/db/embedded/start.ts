import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { shippedFile } from "@/lib/config/paths";

/** The one message that the child sends. */
export type ChildReport = { url: string } | { error: string };
export type Embedded = { url: string; pid: number; stop(): Promise<void> };

function entryPoint(): string[] {
  const built = shippedFile("lib/db/embedded/child.mjs");
  return existsSync(built) ? [built] : ["--import", "tsx", shippedFile("lib/db/embedded/child.ts")];
}

/** Runs PGlite in a child process, where a long query cannot freeze the server's event loop. */
export async function startEmbedded(dataDir: string, onLost: (error: Error) => void): Promise<Embedded> {
  // Without V8's optimising WebAssembly compiler the child needs half the memory.
  const child = spawn(process.execPath, ["--liftoff-only", "--expose-gc", ...entryPoint(), dataDir], {
    stdio: ["ignore", "inherit", "inherit", "ipc"],
    // A debugger or an instrumentation agent that is meant for the server stays out of the database.
    env: { ...process.env, NODE_OPTIONS: "" },
    windowsHide: true,
  });
  const ended = new Promise<Error>((resolve) => {
    child.on("error", resolve);
    child.once("exit", (code, signal) => {
      resolve(new Error(`the embedded database stopped unexpectedly (${signal ?? `exit code ${code}`})`));
    });
  });
  let stopping = false;
  async function stop(): Promise<void> {
    stopping = true;
    if (child.connected) child.disconnect();
    await ended;
  }

  const report = await Promise.race([
    new Promise<ChildReport>((resolve) => child.once("message", resolve)),
    ended.then((error): ChildReport => ({ error: error.message })),
  ]);
  if ("error" in report) {
    await stop();
    throw new Error(report.error);
  }
  void ended.then((error) => stopping || onLost(error));
  return { url: report.url, pid: child.pid as number, stop };
}
