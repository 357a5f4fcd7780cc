import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

// The files in this folder run before anything is installed, so they are JavaScript and import only Node.js.

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** @type {NodeJS.Signals[]} */
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/**
 * Runs Node.js in the checkout, and exits if that fails or is interrupted.
 * A set-up step starts processes of its own, so it gets a process group and a signal is passed on to all of it.
 * @param {string[]} args
 * @param {{ env?: Record<string, string>, interactive?: boolean }} [options] An interactive program keeps the terminal.
 * @returns {Promise<void>}
 */
export async function runNode(args, { env = {}, interactive = false } = {}) {
  const grouped = !interactive && process.platform !== "win32";
  const child = spawn(process.execPath, args, {
    cwd: ROOT,
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", ...env },
    // Standard output is left to the command that was asked for, as with `npm pack --json`.
    stdio: interactive ? "inherit" : ["ignore", process.stderr, "inherit"],
    detached: grouped,
  });
  let interrupted = false;
  /** @param {NodeJS.Signals} signal */
  function passOn(signal) {
    interrupted = true;
    if (grouped && child.pid) process.kill(-child.pid, "SIGTERM");
    else child.kill(signal);
  }
  for (const signal of SIGNALS) process.on(signal, passOn);
  const [code] = await once(child, "exit");
  for (const signal of SIGNALS) process.off(signal, passOn);
  if (interrupted && !interactive) process.exit(130);
  if (interrupted || code !== 0) process.exit(code ?? 1);
}
